// The part of the CUDA driver API that we use, declared here so that building needs no toolkit.
// A test checks every name, signature and value against cuda.h.
#pragma once

#include <array>
#include <cstddef>
#include <string>

#include "core/shared_library.h"

// The driver's own opaque types, under the names that cuda.h gives them.
// NOLINTBEGIN(readability-identifier-naming)
struct CUctx_st;
struct CUevent_st;
struct CUfunc_st;
struct CUmod_st;
struct CUstream_st;
// NOLINTEND(readability-identifier-naming)

namespace bandwright::internal::cuda {

using Context = CUctx_st*;
using Event = CUevent_st*;
using Function = CUfunc_st*;
using Module = CUmod_st*;
using Stream = CUstream_st*;
using Handle = int;  ///< Of a device.
using Address = unsigned long long;

enum class Result : int {
  success = 0,
  out_of_memory = 2,
  stub_library = 34,
  no_device = 100,
};

enum class DeviceAttribute : int {
  max_threads_per_block = 1,
  multiprocessor_count = 16,
  l2_cache_size = 38,
  compute_capability_major = 75,
  compute_capability_minor = 76,
  single_to_double_precision_perf_ratio = 87,
  max_shared_memory_per_block_optin = 97,
};

enum class FunctionAttribute : int {
  shared_size_bytes = 1,
  max_dynamic_shared_size_bytes = 8,
};

enum class PointerAttribute : int {
  memory_type = 2,
  device_pointer = 3,
  is_managed = 8,
  device_ordinal = 9,
};

enum class LaunchAttributeId : int {
  ignore = 0,
  programmatic_stream_serialization = 6,
};

struct LaunchAttribute {
  LaunchAttributeId id{};
  alignas(8) std::array<int, 16> value{};
};

struct LaunchConfig {
  std::array<unsigned, 3> grid{};
  std::array<unsigned, 3> block{};
  unsigned shared_bytes = 0;
  Stream stream = nullptr;
  LaunchAttribute* attributes = nullptr;
  unsigned attribute_count = 0;
};

constexpr unsigned kMemoryTypeHost = 1;
constexpr unsigned kMemoryTypeDevice = 2;
constexpr unsigned kHostAllocPortable = 1;
constexpr unsigned kStreamNonBlocking = 1;
constexpr unsigned kEventDefault = 0;
constexpr unsigned kEventDisableTiming = 2;

struct Driver {
  SharedLibrary library;

  EntryPoint<"cuInit", Result(unsigned)> init{library};
  EntryPoint<"cuDriverGetVersion", Result(int*)> get_version{library};
  EntryPoint<"cuGetErrorName", Result(Result, const char**)> get_error_name{library};
  EntryPoint<"cuGetErrorString", Result(Result, const char**)> get_error_string{library};

  EntryPoint<"cuDeviceGetCount", Result(int*)> device_get_count{library};
  EntryPoint<"cuDeviceGet", Result(Handle*, int)> device_get{library};
  EntryPoint<"cuDeviceGetName", Result(char*, int, Handle)> device_get_name{library};
  EntryPoint<"cuDeviceGetAttribute", Result(int*, DeviceAttribute, Handle)> device_get_attribute{library};
  EntryPoint<"cuDeviceTotalMem_v2", Result(std::size_t*, Handle)> device_total_memory{library};

  EntryPoint<"cuDevicePrimaryCtxRetain", Result(Context*, Handle)> primary_context_retain{library};
  EntryPoint<"cuDevicePrimaryCtxRelease_v2", Result(Handle)> primary_context_release{library};
  EntryPoint<"cuCtxPushCurrent_v2", Result(Context)> context_push{library};
  EntryPoint<"cuCtxPopCurrent_v2", Result(Context*)> context_pop{library};

  EntryPoint<"cuMemAlloc_v2", Result(Address*, std::size_t)> memory_allocate{library};
  EntryPoint<"cuMemFree_v2", Result(Address)> memory_free{library};
  EntryPoint<"cuMemHostAlloc", Result(void**, std::size_t, unsigned)> host_allocate{library};
  EntryPoint<"cuMemFreeHost", Result(void*)> host_free{library};
  EntryPoint<"cuMemcpyHtoDAsync_v2", Result(Address, const void*, std::size_t, Stream)> upload{library};
  EntryPoint<"cuMemcpyDtoHAsync_v2", Result(void*, Address, std::size_t, Stream)> download{library};
  EntryPoint<"cuMemsetD32Async", Result(Address, unsigned, std::size_t, Stream)> fill_words{library};
  EntryPoint<"cuPointerGetAttributes", Result(unsigned, PointerAttribute*, void**, Address)>
      pointer_get_attributes{library};

  EntryPoint<"cuStreamCreate", Result(Stream*, unsigned)> stream_create{library};
  EntryPoint<"cuStreamDestroy_v2", Result(Stream)> stream_destroy{library};
  EntryPoint<"cuStreamGetCtx", Result(Stream, Context*)> stream_get_context{library};
  EntryPoint<"cuStreamSynchronize", Result(Stream)> stream_synchronize{library};
  EntryPoint<"cuStreamWaitEvent", Result(Stream, Event, unsigned)> stream_wait_event{library};

  EntryPoint<"cuEventCreate", Result(Event*, unsigned)> event_create{library};
  EntryPoint<"cuEventDestroy_v2", Result(Event)> event_destroy{library};
  EntryPoint<"cuEventRecord", Result(Event, Stream)> event_record{library};
  // Newer headers name a _v2 of this, which drivers before 12.8 lack. All drivers have the first.
  EntryPoint<"cuEventElapsedTime", Result(float*, Event, Event)> event_elapsed_time{library};

  EntryPoint<"cuModuleLoadData", Result(Module*, const void*)> module_load{library};
  EntryPoint<"cuModuleUnload", Result(Module)> module_unload{library};
  EntryPoint<"cuModuleGetFunction", Result(Function*, Module, const char*)> module_get_function{library};
  EntryPoint<"cuFuncGetAttribute", Result(int*, FunctionAttribute, Function)> function_get_attribute{library};
  EntryPoint<"cuFuncSetAttribute", Result(Function, FunctionAttribute, int)> function_set_attribute{library};
  EntryPoint<"cuLaunchKernelEx", Result(const LaunchConfig*, Function, void**, void**)> launch_kernel{
      library};

  /// As "CUDA_ERROR_INVALID_VALUE (invalid argument)".
  [[nodiscard]] std::string describe(Result result) const;
};

/// Loaded and initialised. Throws `device_unavailable` if it cannot be.
const Driver& driver();

/// Throws unless `result`, of the call `name` on behalf of `device`, is success.
void check(Result result, std::string_view device, std::string_view name);

template <class Entry, class... Arguments>
void call(std::string_view device, const Entry& entry, Arguments... arguments) {
  check(entry(arguments...), device, Entry::kName);
}

inline Address address_of(const void* pointer) { return reinterpret_cast<Address>(pointer); }

inline void* pointer_to(Address address) { return reinterpret_cast<void*>(address); }

}  // namespace bandwright::internal::cuda
