// What every plan needs around its work: a device, the caller's stream, the GIL, and care after a fork.
#pragma once

#include <nanobind/nanobind.h>
#include <unistd.h>

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>

#include "api/guarded.h"
#include "device/device.h"
#include "device/side_stream.h"
#include "without_gil.h"

namespace bandwright::python {

namespace nb = nanobind;
using namespace internal;

/// A cudaStream_t, for arrays that lie on a GPU.
using CallerStream = std::optional<std::uintptr_t>;

/// Whether this process may load the drivers: those that its parent loaded do not survive a fork.
bool claim_drivers();

/// Those bytes as a share of what cached plans may hold on the host.
double share_of_host(std::size_t bytes);

/// A forked child leaks what a driver holds, since giving that back could hang.
template <class T>
std::shared_ptr<T> own(std::unique_ptr<T> object, bool uses_driver) {
  return {object.release(), [uses_driver, maker = getpid()](const T* held) {
            if (!uses_driver || maker == getpid()) delete held;
          }};
}

class OpenDevice {
 public:
  OpenDevice(const std::string& name, int threads);

  [[nodiscard]] const std::shared_ptr<internal::Device>& get() const { return *device_; }

 private:
  std::shared_ptr<std::shared_ptr<internal::Device>> device_;
};

/// One plan's hold on a device.
class Placement {
 public:
  Placement(const OpenDevice& device, bool on_gpu_arrays);

  /// It counts what the plan allocates.
  [[nodiscard]] const std::shared_ptr<internal::Device>& device() const { return device_; }
  [[nodiscard]] std::optional<void*> stream() const;
  /// Of the device's budget for cached plans.
  [[nodiscard]] double share() const;

  template <class Work>
  void run(CallerStream stream, const Work& work) {
    check_call(stream);
    if (!stream) {
      work();
      return;
    }
    // NOLINTNEXTLINE(performance-no-int-to-ptr): Python has only the handle's number.
    void* const theirs = reinterpret_cast<void*>(*stream);
    const std::scoped_lock lock(mutex_);
    side_->follow(theirs);
    try {
      work();
    } catch (...) {
      // Some passes may be under way, on memory that the caller is about to free.
      side_->precede(theirs);
      throw;
    }
    side_->precede(theirs);
  }

 private:
  void check_call(CallerStream stream) const;

  std::shared_ptr<std::atomic<std::size_t>> bytes_ = std::make_shared<std::atomic<std::size_t>>(0);
  std::shared_ptr<internal::Device> device_;
  bool uses_driver_;
  std::unique_ptr<SideStream> side_;
  std::mutex mutex_;
};

/// A `Body` on its device. Making and using one releases the GIL.
template <class Body>
class Plan {
 public:
  /// `make(placement)` returns the body.
  template <class Make>
  Plan(const OpenDevice& device, bool on_gpu_arrays, const Make& make) {
    const WithoutGil released;
    state_ = guarded([&] {
      return own(std::make_unique<State>(device, on_gpu_arrays, make),
                 !device.get()->limits().shares_host_memory);
    });
  }

  [[nodiscard]] double share() const { return state_->placement.share(); }

  template <class Work>
  void use(CallerStream stream, const Work& work) const {
    const WithoutGil released;
    guarded([&] { state_->placement.run(stream, [&] { work(state_->body); }); });
  }

 private:
  struct State {
    template <class Make>
    State(const OpenDevice& device, bool on_gpu_arrays, const Make& make)
        : placement(device, on_gpu_arrays), body(make(placement)) {}

    Placement placement;
    Body body;
  };

  std::shared_ptr<State> state_;
};

}  // namespace bandwright::python
