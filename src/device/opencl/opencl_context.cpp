#include "device/opencl/opencl_context.h"

#include <algorithm>
#include <array>
#include <utility>

#include "core/fail.h"
#include "device/gpu/runtime/messages.h"

namespace bandwright::internal {
namespace {

/// OpenCL refuses an empty buffer.
std::size_t buffer_size(std::size_t bytes) { return std::max<std::size_t>(bytes, 1); }

}  // namespace

OpenClContext::OpenClContext(OpenClHardware hardware) : hardware_(std::move(hardware)) {
  const opencl::Api& api = opencl::api();
  const std::array<cl_context_properties, 3> properties = {
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(hardware_.platform), 0};
  context_ =
      opencl::create(id(), api.create_context, properties.data(), 1U, &hardware_.device, nullptr, nullptr);
  queue_ = opencl::create(id(), api.create_queue, get(), hardware_.device, cl_command_queue_properties{0});
}

Allocation OpenClContext::allocate(std::size_t bytes) const {
  const opencl::Api& api = opencl::api();
  opencl::Owned<cl_mem> buffer = create_buffer(CL_MEM_READ_WRITE, bytes);
  // Drivers put off allocating until a buffer's first use. Placing it now makes a lack of memory show here.
  cl_mem handle = buffer.get();
  const cl_mem_migration_flags flags = CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
  check_allocation(api.migrate_buffers(queue_.get(), 1U, &handle, flags, 0U, nullptr, nullptr),
                   decltype(api.migrate_buffers)::kName, bytes);
  check_allocation(api.finish(queue_.get()), decltype(api.finish)::kName, bytes);
  return buffer;
}

Allocation OpenClContext::allocate_staging(std::size_t bytes) const {
  const opencl::Api& api = opencl::api();
  const std::shared_ptr<std::remove_pointer_t<cl_mem>> buffer =
      create_buffer(CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, bytes);
  cl_int status = CL_SUCCESS;
  void* address =
      api.map_buffer(queue_.get(), buffer.get(), cl_bool{CL_TRUE}, cl_map_flags{CL_MAP_READ | CL_MAP_WRITE},
                     std::size_t{0}, buffer_size(bytes), 0U, nullptr, nullptr, &status);
  check_allocation(status, decltype(api.map_buffer)::kName, bytes);
  return {address, [queue = queue_, buffer](void* mapped) {
            opencl::api().unmap_buffer(queue.get(), buffer.get(), mapped, 0U, nullptr, nullptr);
            opencl::api().finish(queue.get());
          }};
}

opencl::Owned<cl_mem> OpenClContext::create_buffer(cl_mem_flags flags, std::size_t bytes) const {
  const opencl::Api& api = opencl::api();
  cl_int status = CL_SUCCESS;
  opencl::Owned<cl_mem> buffer(api.create_buffer(get(), flags, buffer_size(bytes), nullptr, &status));
  check_allocation(status, decltype(api.create_buffer)::kName, bytes);
  return buffer;
}

void OpenClContext::check_allocation(cl_int status, std::string_view name, std::size_t bytes) const {
  switch (status) {
    case CL_INVALID_BUFFER_SIZE:
      fail(ErrorCode::out_of_memory, "{}: cannot allocate {}, since its driver limits one buffer to {}", id(),
           describe_bytes(bytes), describe_bytes(hardware_.largest_buffer));
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
    case CL_OUT_OF_RESOURCES:
    case CL_MAP_FAILURE:
      fail(ErrorCode::out_of_memory, "{}: cannot allocate {} of memory", id(), describe_bytes(bytes));
    default: opencl::check(status, id(), name);
  }
}

}  // namespace bandwright::internal
