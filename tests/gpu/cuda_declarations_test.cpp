// Our declarations of the CUDA driver and NVRTC, against the toolkit's. To compile is to pass.
#include <cuda.h>
#include <nvrtc.h>

#include <cstddef>
#include <type_traits>

#include "device/cuda/cuda_driver.h"
#include "device/cuda/nvrtc_api.h"

namespace bandwright::internal {
namespace {

/// A type of ours, with each enumeration and structure replaced by the toolkit's.
template <class Ours>
struct Toolkit : std::type_identity<Ours> {};
template <class Ours>
using InToolkit = Toolkit<Ours>::type;

template <>
struct Toolkit<cuda::Result> : std::type_identity<CUresult> {};
template <>
struct Toolkit<cuda::DeviceAttribute> : std::type_identity<CUdevice_attribute> {};
template <>
struct Toolkit<cuda::FunctionAttribute> : std::type_identity<CUfunction_attribute> {};
template <>
struct Toolkit<cuda::PointerAttribute> : std::type_identity<CUpointer_attribute> {};
template <>
struct Toolkit<const cuda::LaunchConfig> : std::type_identity<const CUlaunchConfig> {};
template <>
struct Toolkit<nvrtc::Result> : std::type_identity<nvrtcResult> {};
template <class Pointee>
struct Toolkit<Pointee*> : std::type_identity<InToolkit<Pointee>*> {};
template <class Result, class... Parameters>
struct Toolkit<Result(Parameters...)> : std::type_identity<InToolkit<Result>(InToolkit<Parameters>...)> {};

template <class Ours, class Theirs>
constexpr bool same_value(Ours ours, Theirs theirs) {
  return sizeof ours == sizeof theirs && static_cast<int>(ours) == static_cast<int>(theirs);
}

// The header's macros turn `function` into its versioned symbol before it is quoted.
#define QUOTE(symbol) #symbol
#define CHECK_SIGNATURE(member, function) \
  static_assert(std::is_same_v<InToolkit<decltype(member)::Signature>, decltype(function)>)
#define CHECK_ENTRY(member, function) \
  CHECK_SIGNATURE(member, function);  \
  static_assert(decltype(member)::kName == QUOTE(function))

CHECK_ENTRY(cuda::Driver::init, cuInit);
CHECK_ENTRY(cuda::Driver::get_version, cuDriverGetVersion);
CHECK_ENTRY(cuda::Driver::get_error_name, cuGetErrorName);
CHECK_ENTRY(cuda::Driver::get_error_string, cuGetErrorString);
CHECK_ENTRY(cuda::Driver::device_get_count, cuDeviceGetCount);
CHECK_ENTRY(cuda::Driver::device_get, cuDeviceGet);
CHECK_ENTRY(cuda::Driver::device_get_name, cuDeviceGetName);
CHECK_ENTRY(cuda::Driver::device_get_attribute, cuDeviceGetAttribute);
CHECK_ENTRY(cuda::Driver::device_total_memory, cuDeviceTotalMem);
CHECK_ENTRY(cuda::Driver::primary_context_retain, cuDevicePrimaryCtxRetain);
CHECK_ENTRY(cuda::Driver::primary_context_release, cuDevicePrimaryCtxRelease);
CHECK_ENTRY(cuda::Driver::context_push, cuCtxPushCurrent);
CHECK_ENTRY(cuda::Driver::context_pop, cuCtxPopCurrent);
CHECK_ENTRY(cuda::Driver::memory_allocate, cuMemAlloc);
CHECK_ENTRY(cuda::Driver::memory_free, cuMemFree);
CHECK_ENTRY(cuda::Driver::host_allocate, cuMemHostAlloc);
CHECK_ENTRY(cuda::Driver::host_free, cuMemFreeHost);
CHECK_ENTRY(cuda::Driver::upload, cuMemcpyHtoDAsync);
CHECK_ENTRY(cuda::Driver::download, cuMemcpyDtoHAsync);
CHECK_ENTRY(cuda::Driver::fill_words, cuMemsetD32Async);
CHECK_ENTRY(cuda::Driver::pointer_get_attributes, cuPointerGetAttributes);
CHECK_ENTRY(cuda::Driver::stream_create, cuStreamCreate);
CHECK_ENTRY(cuda::Driver::stream_destroy, cuStreamDestroy);
CHECK_ENTRY(cuda::Driver::stream_get_context, cuStreamGetCtx);
CHECK_ENTRY(cuda::Driver::stream_synchronize, cuStreamSynchronize);
CHECK_ENTRY(cuda::Driver::stream_wait_event, cuStreamWaitEvent);
CHECK_ENTRY(cuda::Driver::event_create, cuEventCreate);
CHECK_ENTRY(cuda::Driver::event_destroy, cuEventDestroy);
CHECK_ENTRY(cuda::Driver::event_record, cuEventRecord);
CHECK_ENTRY(cuda::Driver::module_load, cuModuleLoadData);
CHECK_ENTRY(cuda::Driver::module_unload, cuModuleUnload);
CHECK_ENTRY(cuda::Driver::module_get_function, cuModuleGetFunction);
CHECK_ENTRY(cuda::Driver::function_get_attribute, cuFuncGetAttribute);
CHECK_ENTRY(cuda::Driver::function_set_attribute, cuFuncSetAttribute);
CHECK_ENTRY(cuda::Driver::launch_kernel, cuLaunchKernelEx);
// We use the first version of this one, which every driver has.
CHECK_SIGNATURE(cuda::Driver::event_elapsed_time, cuEventElapsedTime);

static_assert(same_value(cuda::Result::success, CUDA_SUCCESS));
static_assert(same_value(cuda::Result::out_of_memory, CUDA_ERROR_OUT_OF_MEMORY));
static_assert(same_value(cuda::Result::stub_library, CUDA_ERROR_STUB_LIBRARY));
static_assert(same_value(cuda::Result::no_device, CUDA_ERROR_NO_DEVICE));
static_assert(same_value(cuda::DeviceAttribute::max_threads_per_block,
                         CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK));
static_assert(same_value(cuda::DeviceAttribute::single_to_double_precision_perf_ratio,
                         CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO));
static_assert(same_value(cuda::DeviceAttribute::multiprocessor_count,
                         CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT));
static_assert(same_value(cuda::DeviceAttribute::l2_cache_size, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE));
static_assert(same_value(cuda::DeviceAttribute::compute_capability_major,
                         CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR));
static_assert(same_value(cuda::DeviceAttribute::compute_capability_minor,
                         CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR));
static_assert(same_value(cuda::DeviceAttribute::max_shared_memory_per_block_optin,
                         CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN));
static_assert(same_value(cuda::FunctionAttribute::shared_size_bytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES));
static_assert(same_value(cuda::FunctionAttribute::max_dynamic_shared_size_bytes,
                         CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES));
static_assert(same_value(cuda::PointerAttribute::memory_type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE));
static_assert(same_value(cuda::PointerAttribute::device_pointer, CU_POINTER_ATTRIBUTE_DEVICE_POINTER));
static_assert(same_value(cuda::PointerAttribute::is_managed, CU_POINTER_ATTRIBUTE_IS_MANAGED));
static_assert(same_value(cuda::PointerAttribute::device_ordinal, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL));
static_assert(same_value(cuda::kMemoryTypeHost, CU_MEMORYTYPE_HOST));
static_assert(same_value(cuda::kMemoryTypeDevice, CU_MEMORYTYPE_DEVICE));
static_assert(same_value(cuda::kHostAllocPortable, CU_MEMHOSTALLOC_PORTABLE));
static_assert(same_value(cuda::kStreamNonBlocking, CU_STREAM_NON_BLOCKING));
static_assert(same_value(cuda::kEventDefault, CU_EVENT_DEFAULT));
static_assert(same_value(cuda::kEventDisableTiming, CU_EVENT_DISABLE_TIMING));
static_assert(same_value(cuda::LaunchAttributeId::ignore, CU_LAUNCH_ATTRIBUTE_IGNORE));
static_assert(same_value(cuda::LaunchAttributeId::programmatic_stream_serialization,
                         CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION));

static_assert(sizeof(cuda::LaunchAttribute) == sizeof(CUlaunchAttribute));
static_assert(offsetof(cuda::LaunchAttribute, value) == offsetof(CUlaunchAttribute, value));
static_assert(sizeof(cuda::LaunchConfig) == sizeof(CUlaunchConfig));
static_assert(offsetof(cuda::LaunchConfig, block) == offsetof(CUlaunchConfig, blockDimX));
static_assert(offsetof(cuda::LaunchConfig, shared_bytes) == offsetof(CUlaunchConfig, sharedMemBytes));
static_assert(offsetof(cuda::LaunchConfig, stream) == offsetof(CUlaunchConfig, hStream));
static_assert(offsetof(cuda::LaunchConfig, attributes) == offsetof(CUlaunchConfig, attrs));
static_assert(offsetof(cuda::LaunchConfig, attribute_count) == offsetof(CUlaunchConfig, numAttrs));

CHECK_ENTRY(nvrtc::Api::version, nvrtcVersion);
CHECK_ENTRY(nvrtc::Api::get_error_string, nvrtcGetErrorString);
CHECK_ENTRY(nvrtc::Api::count_architectures, nvrtcGetNumSupportedArchs);
CHECK_ENTRY(nvrtc::Api::get_architectures, nvrtcGetSupportedArchs);
CHECK_ENTRY(nvrtc::Api::create_program, nvrtcCreateProgram);
CHECK_ENTRY(nvrtc::Api::destroy_program, nvrtcDestroyProgram);
CHECK_ENTRY(nvrtc::Api::compile_program, nvrtcCompileProgram);
CHECK_ENTRY(nvrtc::Api::get_log_size, nvrtcGetProgramLogSize);
CHECK_ENTRY(nvrtc::Api::get_log, nvrtcGetProgramLog);
CHECK_ENTRY(nvrtc::Api::get_cubin_size, nvrtcGetCUBINSize);
CHECK_ENTRY(nvrtc::Api::get_cubin, nvrtcGetCUBIN);
CHECK_ENTRY(nvrtc::Api::get_ptx_size, nvrtcGetPTXSize);
CHECK_ENTRY(nvrtc::Api::get_ptx, nvrtcGetPTX);

static_assert(same_value(nvrtc::Result::success, NVRTC_SUCCESS));
static_assert(same_value(nvrtc::Result::out_of_memory, NVRTC_ERROR_OUT_OF_MEMORY));

}  // namespace
}  // namespace bandwright::internal
