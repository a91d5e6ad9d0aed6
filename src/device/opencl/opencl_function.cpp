#include "device/opencl/opencl_function.h"

#include "device/gpu/runtime/messages.h"
#include "device/opencl/opencl_program.h"

namespace bandwright::internal {

OpenClFunction::OpenClFunction(const OpenClContext& context, const KernelSource& source,
                               const KernelCache& cache)
    : device_id_(context.id()),
      kernel_(build_opencl_kernel(context, source, cache)),
      lanes_(static_cast<std::size_t>(source.lanes)) {
  // NVIDIA builds and launches a kernel that exceeds local memory, which then writes nothing.
  const auto needed =
      opencl::query<cl_ulong>(device_id_, opencl::api().get_work_group_info, kernel_.get(),
                              context.hardware().device, cl_kernel_work_group_info{CL_KERNEL_LOCAL_MEM_SIZE});
  require_local_memory(device_id_, source.entry, needed, context.hardware().resources.local_bytes);
  // CL_KERNEL_WORK_GROUP_SIZE gets no such check: NVIDIA says 256 for kernels that run with 512, and a
  // size that is really too large fails when it is enqueued.
}

opencl::Owned<cl_event> OpenClFunction::enqueue(cl_command_queue queue, Index groups,
                                                const GpuArguments& arguments) const {
  const opencl::Api& api = opencl::api();
  const std::size_t items = static_cast<std::size_t>(groups) * lanes_;
  const std::scoped_lock lock(mutex_);
  cl_uint position = 0;
  for (const Memory& buffer : arguments.buffers) {
    opencl::call(device_id_, api.set_argument, kernel_.get(), position++, sizeof buffer.handle,
                 static_cast<const void*>(&buffer.handle));
  }
  opencl::call(device_id_, api.set_argument, kernel_.get(), position, arguments.values.size(),
               arguments.values.data());
  return opencl::enqueue(device_id_, api.enqueue_kernel, queue, kernel_.get(), 1U, nullptr, &items, &lanes_);
}

}  // namespace bandwright::internal
