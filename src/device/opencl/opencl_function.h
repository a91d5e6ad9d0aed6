#pragma once

#include <cstddef>
#include <mutex>
#include <string>

#include "device/gpu/gpu_device.h"
#include "device/gpu/runtime/kernel_cache.h"
#include "device/opencl/opencl_api.h"
#include "device/opencl/opencl_context.h"

namespace bandwright::internal {

class OpenClFunction final : public GpuFunction {
 public:
  OpenClFunction(const OpenClContext& context, const KernelSource& source, const KernelCache& cache);

  opencl::Owned<cl_event> enqueue(cl_command_queue queue, Index groups, const GpuArguments& arguments) const;

 private:
  std::string device_id_;
  opencl::Owned<cl_kernel> kernel_;
  std::size_t lanes_;
  /// Arguments are state of the kernel, from clSetKernelArg until it is enqueued.
  mutable std::mutex mutex_;
};

}  // namespace bandwright::internal
