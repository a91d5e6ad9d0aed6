#include "device/cuda/cuda_function.h"

#include <array>
#include <utility>

#include "device/gpu/runtime/messages.h"

namespace bandwright::internal {
namespace {

/// From here on, `await_earlier_kernels` in kernels/dialect.h waits.
constexpr int kOldestToStartEarly = 90;

}  // namespace

CudaFunction::CudaFunction(std::shared_ptr<const CudaContext> context, const std::string& binary,
                           const KernelSource& source, int architecture, std::size_t local_limit)
    : context_(std::move(context)),
      lanes_(static_cast<unsigned>(source.lanes)),
      local_bytes_(static_cast<unsigned>(source.local_bytes)),
      starts_early_(source.starts_early && architecture >= kOldestToStartEarly) {
  const cuda::Driver& driver = cuda::driver();
  cuda::Module module = nullptr;
  context_->call(driver.module_load, &module, binary.c_str());
  module_ = CudaOwned<cuda::Module>(module, {context_.get()});
  context_->call(driver.module_get_function, &function_, module, source.entry.c_str());

  int static_bytes = 0;
  context_->call(driver.function_get_attribute, &static_bytes, cuda::FunctionAttribute::shared_size_bytes,
                 function_);
  require_local_memory(context_->id(), source.entry,
                       static_cast<std::size_t>(static_bytes) + source.local_bytes, local_limit);
  // A kernel gets more than 48 KiB only by asking.
  context_->call(driver.function_set_attribute, function_,
                 cuda::FunctionAttribute::max_dynamic_shared_size_bytes, static_cast<int>(local_bytes_));
}

void CudaFunction::launch(cuda::Stream stream, Index groups, const GpuArguments& arguments) const {
  // The driver takes the address of each argument, and has copied them all when it returns.
  auto buffers = arguments.buffers;
  std::array<void*, std::tuple_size_v<decltype(buffers)> + 1> addresses{};
  for (std::size_t i = 0; i < buffers.size(); ++i) addresses[i] = static_cast<void*>(&buffers[i].handle);
  addresses.back() = const_cast<std::byte*>(arguments.values.data());
  cuda::LaunchAttribute early{.id = cuda::LaunchAttributeId::programmatic_stream_serialization, .value = {1}};
  const cuda::LaunchConfig config{.grid = {static_cast<unsigned>(groups), 1, 1},
                                  .block = {lanes_, 1, 1},
                                  .shared_bytes = local_bytes_,
                                  .stream = stream,
                                  .attributes = &early,
                                  .attribute_count = starts_early_ ? 1U : 0U};
  context_->call(cuda::driver().launch_kernel, &config, function_, addresses.data(), nullptr);
}

}  // namespace bandwright::internal
