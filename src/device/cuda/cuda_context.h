#pragma once

#include <memory>
#include <string>
#include <type_traits>

#include "device/cuda/cuda_driver.h"

namespace bandwright::internal {

/// A share in a device's primary context: the one that the CUDA runtime, and so the caller, also uses.
/// It is current only for the length of each call, so any thread may call, and keeps its own context.
class CudaContext {
 public:
  CudaContext(cuda::Handle device, std::string id);
  CudaContext(const CudaContext&) = delete;
  CudaContext& operator=(const CudaContext&) = delete;
  ~CudaContext();

  [[nodiscard]] const std::string& id() const { return id_; }
  [[nodiscard]] cuda::Context get() const { return context_; }

  /// Calls the driver within this context.
  template <class Entry, class... Arguments>
  [[nodiscard]] cuda::Result attempt(const Entry& entry, Arguments... arguments) const {
    const cuda::Result pushed = driver_->context_push(context_);
    if (pushed != cuda::Result::success) return pushed;
    const cuda::Result result = entry(arguments...);
    cuda::Context popped = nullptr;
    driver_->context_pop(&popped);
    return result;
  }

  /// The same, and throws if it fails.
  template <class Entry, class... Arguments>
  void call(const Entry& entry, Arguments... arguments) const {
    cuda::check(attempt(entry, arguments...), id_, Entry::kName);
  }

  /// The same for destructors, which could do nothing about a failure.
  template <class Entry, class... Arguments>
  void clean_up(const Entry& entry, Arguments... arguments) const {
    static_cast<void>(attempt(entry, arguments...));
  }

 private:
  const cuda::Driver* driver_ = &cuda::driver();
  cuda::Handle device_;
  std::string id_;
  cuda::Context context_ = nullptr;
};

/// Destroys an object within its context.
struct CudaRelease {
  const CudaContext* context = nullptr;

  void operator()(cuda::Event event) const { context->clean_up(cuda::driver().event_destroy, event); }
  void operator()(cuda::Module module) const { context->clean_up(cuda::driver().module_unload, module); }
  void operator()(cuda::Stream stream) const { context->clean_up(cuda::driver().stream_destroy, stream); }
};

template <class Object>
using CudaOwned = std::unique_ptr<std::remove_pointer_t<Object>, CudaRelease>;

}  // namespace bandwright::internal
