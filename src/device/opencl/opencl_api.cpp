#include "device/opencl/opencl_api.h"

#include <optional>
#include <utility>
#include <vector>

#include "core/fail.h"

namespace bandwright::internal::opencl {
namespace {

SharedLibrary find_runtime() {
  // A debugger such as Oclgrind preloads its own runtime, which opening the loader by name would bypass.
  if (SharedLibrary process = SharedLibrary::process(); process.has("clGetPlatformIDs")) return process;
  const std::vector<std::string> names = {"libOpenCL.so.1", "libOpenCL.so"};
  for (const std::string& name : names) {
    if (std::optional<SharedLibrary> loader = SharedLibrary::open(name)) return std::move(*loader);
  }
  fail(ErrorCode::device_unavailable,
       "the OpenCL loader (libOpenCL.so.1) {}; install ocl-icd-libopencl1 and your GPU's OpenCL driver",
       SharedLibrary::why_none_opens(names));
}

/// Names the statuses that a correct program can meet.
std::string describe(cl_int status) {
  switch (status) {
    case CL_DEVICE_NOT_AVAILABLE: return "CL_DEVICE_NOT_AVAILABLE";
    case CL_COMPILER_NOT_AVAILABLE: return "CL_COMPILER_NOT_AVAILABLE";
    case CL_MEM_OBJECT_ALLOCATION_FAILURE: return "CL_MEM_OBJECT_ALLOCATION_FAILURE";
    case CL_OUT_OF_RESOURCES: return "CL_OUT_OF_RESOURCES";
    case CL_OUT_OF_HOST_MEMORY: return "CL_OUT_OF_HOST_MEMORY";
    case CL_PROFILING_INFO_NOT_AVAILABLE: return "CL_PROFILING_INFO_NOT_AVAILABLE";
    case CL_MAP_FAILURE: return "CL_MAP_FAILURE";
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST: return "a command that the driver terminated";
    case CL_INVALID_VALUE: return "CL_INVALID_VALUE";
    case CL_INVALID_COMMAND_QUEUE: return "CL_INVALID_COMMAND_QUEUE";
    case CL_INVALID_BINARY: return "CL_INVALID_BINARY";
    case CL_INVALID_BUILD_OPTIONS: return "CL_INVALID_BUILD_OPTIONS";
    case CL_INVALID_WORK_GROUP_SIZE: return "CL_INVALID_WORK_GROUP_SIZE";
    default: return fmt::format("OpenCL error {}", status);
  }
}

}  // namespace

const Api& api() {
  // Never destroyed, because a caller's static objects may hold devices until the process ends.
  static const Api* const loaded = new Api{find_runtime()};
  return *loaded;
}

void check(cl_int status, std::string_view device, std::string_view name) {
  if (status == CL_SUCCESS) return;
  // CL_OUT_OF_RESOURCES is not among these: it is also how NVIDIA reports a kernel's fault.
  const bool lacks_memory = status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY;
  fail(lacks_memory ? ErrorCode::out_of_memory : ErrorCode::device_failure, "{}: {} failed with {}", device,
       name, describe(status));
}

}  // namespace bandwright::internal::opencl
