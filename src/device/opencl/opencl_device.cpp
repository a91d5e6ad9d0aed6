#include "device/opencl/opencl_device.h"

#include "core/fail.h"
#include "device/gpu/gpu_device.h"
#include "device/gpu/runtime/kernel_cache.h"
#include "device/gpu/runtime/messages.h"
#include "device/opencl/opencl_context.h"
#include "device/opencl/opencl_function.h"
#include "device/opencl/opencl_hardware.h"
#include "device/opencl/opencl_program.h"
#include "device/opencl/opencl_queue.h"

namespace bandwright::internal {
namespace {

/// PoCL has a disk cache of its own, and to hand over a binary it compiles the kernel once more, which
/// doubles the time of a first run.
KernelCache cache_for(const OpenClHardware& hardware) {
  if (hardware.info.driver == "Portable Computing Language") return KernelCache(std::filesystem::path());
  return KernelCache(kernel_cache_directory());
}

/// NVIDIA's compiler puts a few bytes of its own before a kernel's local array, so one that fills the
/// device's limit does not fit.
GpuResources usable_resources(const OpenClHardware& hardware) {
  constexpr std::size_t kReservedBytes = 64;
  GpuResources resources = hardware.resources;
  if (hardware.info.vendor == kNvidia) resources.local_bytes -= kReservedBytes;
  return resources;
}

class OpenClDevice final : public GpuDevice {
 public:
  OpenClDevice(const OpenClHardware& hardware, const DeviceOptions& options)
      : GpuDevice(hardware.info, usable_resources(hardware), options, cache_for(hardware),
                  key_prefix_for(hardware)),
        context_(hardware) {}
  OpenClDevice(const OpenClDevice&) = delete;
  OpenClDevice& operator=(const OpenClDevice&) = delete;
  ~OpenClDevice() override { release_all(); }

  Allocation allocate(std::size_t bytes) override { return context_.allocate(bytes); }
  Allocation allocate_staging(std::size_t bytes) override { return context_.allocate_staging(bytes); }

  Memory wrap(const void* /*address*/) override {
    fail(ErrorCode::unsupported, "{}: OpenCL cannot work on memory in place; pass host memory to be copied",
         info().id);
  }

  std::unique_ptr<Queue> make_queue(const QueueOptions& options) override {
    if (options.cuda_stream) fail(ErrorCode::unsupported, "{}: a CUDA stream needs a CUDA device", info().id);
    return make_opencl_queue(context_);
  }

 private:
  std::unique_ptr<GpuFunction> build(const KernelSource& source) override {
    return std::make_unique<OpenClFunction>(context_, source, cache());
  }

  OpenClContext context_;
};

}  // namespace

std::vector<DeviceInfo> list_opencl_devices() {
  std::vector<DeviceInfo> devices;
  for (const OpenClHardware& hardware : find_opencl_hardware()) devices.push_back(hardware.info);
  return devices;
}

std::shared_ptr<Device> open_opencl_device(int index, const DeviceOptions& options) {
  const std::vector<OpenClHardware> found = find_opencl_hardware();
  require_device_index("opencl", index, found.size());
  return std::make_shared<OpenClDevice>(found[static_cast<std::size_t>(index)], options);
}

}  // namespace bandwright::internal
