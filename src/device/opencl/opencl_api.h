// The part of OpenCL 1.2 that we use: its headers' types, with entry points found at run time.
#pragma once

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include "core/shared_library.h"

namespace bandwright::internal::opencl {

#define BANDWRIGHT_ENTRY(function) EntryPoint<#function, decltype(function)>

struct Api {
  SharedLibrary library;

  BANDWRIGHT_ENTRY(clGetPlatformIDs) get_platforms { library };
  BANDWRIGHT_ENTRY(clGetPlatformInfo) get_platform_info { library };
  BANDWRIGHT_ENTRY(clGetDeviceIDs) get_devices { library };
  BANDWRIGHT_ENTRY(clGetDeviceInfo) get_device_info { library };
  BANDWRIGHT_ENTRY(clCreateContext) create_context { library };
  BANDWRIGHT_ENTRY(clReleaseContext) release_context { library };

  BANDWRIGHT_ENTRY(clCreateBuffer) create_buffer { library };
  BANDWRIGHT_ENTRY(clReleaseMemObject) release_buffer { library };
  BANDWRIGHT_ENTRY(clEnqueueMigrateMemObjects) migrate_buffers { library };
  BANDWRIGHT_ENTRY(clEnqueueMapBuffer) map_buffer { library };
  BANDWRIGHT_ENTRY(clEnqueueUnmapMemObject) unmap_buffer { library };
  BANDWRIGHT_ENTRY(clEnqueueWriteBuffer) write_buffer { library };
  BANDWRIGHT_ENTRY(clEnqueueReadBuffer) read_buffer { library };

  BANDWRIGHT_ENTRY(clCreateCommandQueue) create_queue { library };
  BANDWRIGHT_ENTRY(clReleaseCommandQueue) release_queue { library };
  BANDWRIGHT_ENTRY(clFlush) flush { library };
  BANDWRIGHT_ENTRY(clFinish) finish { library };
  BANDWRIGHT_ENTRY(clWaitForEvents) wait_for_events { library };
  BANDWRIGHT_ENTRY(clEnqueueMarkerWithWaitList) enqueue_marker { library };
  BANDWRIGHT_ENTRY(clGetEventProfilingInfo) get_profiling_info { library };
  BANDWRIGHT_ENTRY(clReleaseEvent) release_event { library };

  BANDWRIGHT_ENTRY(clCreateProgramWithSource) create_program_with_source { library };
  BANDWRIGHT_ENTRY(clCreateProgramWithBinary) create_program_with_binary { library };
  BANDWRIGHT_ENTRY(clBuildProgram) build_program { library };
  BANDWRIGHT_ENTRY(clGetProgramInfo) get_program_info { library };
  BANDWRIGHT_ENTRY(clGetProgramBuildInfo) get_build_info { library };
  BANDWRIGHT_ENTRY(clReleaseProgram) release_program { library };

  BANDWRIGHT_ENTRY(clCreateKernel) create_kernel { library };
  BANDWRIGHT_ENTRY(clGetKernelWorkGroupInfo) get_work_group_info { library };
  BANDWRIGHT_ENTRY(clSetKernelArg) set_argument { library };
  BANDWRIGHT_ENTRY(clEnqueueNDRangeKernel) enqueue_kernel { library };
  BANDWRIGHT_ENTRY(clReleaseKernel) release_kernel { library };
};

#undef BANDWRIGHT_ENTRY

/// Throws `device_unavailable` if no runtime is installed.
const Api& api();

/// Throws unless `status`, of the call `name` on behalf of `device`, is success.
void check(cl_int status, std::string_view device, std::string_view name);

template <class Entry, class... Arguments>
void call(std::string_view device, const Entry& entry, Arguments... arguments) {
  check(entry(arguments...), device, Entry::kName);
}

struct Release {
  void operator()(cl_command_queue queue) const { api().release_queue(queue); }
  void operator()(cl_context context) const { api().release_context(context); }
  void operator()(cl_event event) const { api().release_event(event); }
  void operator()(cl_kernel kernel) const { api().release_kernel(kernel); }
  void operator()(cl_mem buffer) const { api().release_buffer(buffer); }
  void operator()(cl_program program) const { api().release_program(program); }
};

template <class Object>
using Owned = std::unique_ptr<std::remove_pointer_t<Object>, Release>;

/// Calls a clCreate function, supplying its last argument.
template <class Entry, class... Arguments>
auto create(std::string_view device, const Entry& entry, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  auto* object = entry(arguments..., &status);
  check(status, device, Entry::kName);
  return Owned<decltype(object)>(object);
}

/// Calls a clEnqueue function, supplying its last three arguments.
template <class Entry, class... Arguments>
Owned<cl_event> enqueue(std::string_view device, const Entry& entry, Arguments... arguments) {
  cl_event event = nullptr;
  call(device, entry, arguments..., 0U, nullptr, &event);
  return Owned<cl_event>(event);
}

/// Calls a clGet...Info function for a value of fixed size, supplying its last three arguments.
template <class Value, class Entry, class... Arguments>
Value query(std::string_view device, const Entry& entry, Arguments... arguments) {
  Value value{};
  call(device, entry, arguments..., sizeof value, &value, nullptr);
  return value;
}

/// The same for text, less the padding that some vendors put around it.
template <class Entry, class... Arguments>
std::string query_text(std::string_view device, const Entry& entry, Arguments... arguments) {
  std::size_t size = 0;
  call(device, entry, arguments..., std::size_t{0}, nullptr, &size);
  std::string text(size, '\0');
  if (size > 0) call(device, entry, arguments..., size, text.data(), nullptr);
  std::erase(text, '\0');
  text.erase(text.find_last_not_of(' ') + 1);
  return text.erase(0, text.find_first_not_of(' '));
}

}  // namespace bandwright::internal::opencl
