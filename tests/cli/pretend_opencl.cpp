// Preloaded before the OpenCL loader, it makes each device pass for a large GPU. These variables add to that:
//     PRETEND_MAKER=1     The driver is not called PoCL, so the kernel cache serves it.
//     PRETEND_READS=N     The N-th read from a device, and all later ones, leave rubbish and fail.
//     PRETEND_LAUNCHES=N  Likewise kernels fail,
//     PRETEND_BUILDS=N    and compilations.
//     PRETEND_COMPILER=1  The compiler runs out of memory, and throws.
//     PRETEND_WATCHDOG=N  From the N-th on, kernels are accepted but terminated.
//     PRETEND_MEMORY=N    A buffer of over N bytes is refused.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <atomic>
#include <cstring>
#include <new>

#include "pretending.h"

namespace {

cl_event failed_event(cl_command_queue queue) {
  cl_context context = nullptr;
  real<decltype(clGetCommandQueueInfo)>("clGetCommandQueueInfo")(queue, CL_QUEUE_CONTEXT, sizeof(cl_context),
                                                                 static_cast<void*>(&context), nullptr);
  cl_event event = real<decltype(clCreateUserEvent)>("clCreateUserEvent")(context, nullptr);
  real<decltype(clSetUserEventStatus)>("clSetUserEventStatus")(event, CL_OUT_OF_RESOURCES);
  return event;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value, size_t* given) {
  const cl_int status = real<decltype(clGetDeviceInfo)>("clGetDeviceInfo")(device, name, size, value, given);
  if (status != CL_SUCCESS || value == nullptr) return status;
  if (name == CL_DEVICE_TYPE) *static_cast<cl_device_type*>(value) = CL_DEVICE_TYPE_GPU;
  if (name == CL_DEVICE_MAX_COMPUTE_UNITS) *static_cast<cl_uint*>(value) = 2048;
  return status;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t size, void* value,
                         size_t* given) {
  const cl_int status =
      real<decltype(clGetPlatformInfo)>("clGetPlatformInfo")(platform, name, size, value, given);
  if (name == CL_PLATFORM_NAME && value != nullptr && text_in("PRETEND_MAKER") != nullptr)
    *static_cast<char*>(value) = '?';
  return status;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* host, cl_int* status) {
  if (size <= limit_in("PRETEND_MEMORY"))
    return real<decltype(clCreateBuffer)>("clCreateBuffer")(context, flags, size, host, status);
  *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
  return nullptr;
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t size,
                           void* host, cl_uint waits, const cl_event* awaited, cl_event* event) {
  static std::atomic<std::size_t> reads = 0;
  if (++reads < limit_in("PRETEND_READS")) {
    return real<decltype(clEnqueueReadBuffer)>("clEnqueueReadBuffer")(queue, buffer, blocks, offset, size,
                                                                      host, waits, awaited, event);
  }
  real<decltype(clFinish)>("clFinish")(queue);
  std::memset(host, 0x55, size);
  return CL_OUT_OF_RESOURCES;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint rank, const size_t* offset,
                              const size_t* items, const size_t* lanes, cl_uint waits,
                              const cl_event* awaited, cl_event* event) {
  static std::atomic<std::size_t> launches = 0;
  if (++launches >= limit_in("PRETEND_LAUNCHES")) return CL_OUT_OF_RESOURCES;
  if (launches >= limit_in("PRETEND_WATCHDOG")) {
    if (event != nullptr) *event = failed_event(queue);
    return CL_SUCCESS;
  }
  return real<decltype(clEnqueueNDRangeKernel)>("clEnqueueNDRangeKernel")(queue, kernel, rank, offset, items,
                                                                          lanes, waits, awaited, event);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                      void(CL_CALLBACK* notify)(cl_program, void*), void* data) {
  static std::atomic<std::size_t> builds = 0;
  if (text_in("PRETEND_COMPILER") != nullptr) throw std::bad_alloc();
  if (++builds >= limit_in("PRETEND_BUILDS")) options = "-w -Dconst=misspelt";
  return real<decltype(clBuildProgram)>("clBuildProgram")(program, count, devices, options, notify, data);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
