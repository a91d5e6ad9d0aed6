#include "device/opencl/opencl_hardware.h"

#include <algorithm>
#include <mutex>

#include "core/fail.h"
#include "device/gpu/runtime/messages.h"

namespace bandwright::internal {
namespace {

constexpr std::string_view kBackend = "opencl";

/// Having none is reported as an error; and one vendor's broken driver must not hide the others.
template <class Object, class Entry, class... Arguments>
std::vector<Object> enumerate(const Entry& entry, Arguments... arguments) {
  cl_uint count = 0;
  if (entry(arguments..., 0U, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Object> objects(count);
  if (entry(arguments..., count, objects.data(), nullptr) != CL_SUCCESS) return {};
  return objects;
}

template <class Value>
Value value_of(cl_device_id device, cl_device_info name) {
  return opencl::query<Value>(kBackend, opencl::api().get_device_info, device, name);
}

std::string text_of(cl_device_id device, cl_device_info name) {
  return opencl::query_text(kBackend, opencl::api().get_device_info, device, name);
}

std::string text_of(cl_platform_id platform, cl_platform_info name) {
  return opencl::query_text(kBackend, opencl::api().get_platform_info, platform, name);
}

bool can_run_kernels(cl_device_id device) {
  const std::string version = text_of(device, CL_DEVICE_VERSION);
  return !version.starts_with("OpenCL 1.0") && !version.starts_with("OpenCL 1.1") &&
         value_of<cl_bool>(device, CL_DEVICE_AVAILABLE) == CL_TRUE &&
         value_of<cl_bool>(device, CL_DEVICE_COMPILER_AVAILABLE) == CL_TRUE &&
         value_of<cl_bool>(device, CL_DEVICE_ENDIAN_LITTLE) == CL_TRUE;
}

/// Our work-groups have one dimension, whose limit may be below that of a whole group.
int most_lanes(cl_device_id device) {
  std::vector<std::size_t> sizes(value_of<cl_uint>(device, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS));
  opencl::call(kBackend, opencl::api().get_device_info, device, cl_device_info{CL_DEVICE_MAX_WORK_ITEM_SIZES},
               sizes.size() * sizeof(std::size_t), sizes.data(), nullptr);
  return static_cast<int>(
      std::min(sizes.at(0), value_of<std::size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE)));
}

/// OpenCL does not tell the speed of doubles, and on most cards it is low.
GpuSpeed speed_of(cl_device_id device) {
  constexpr cl_uint kIntel = 0x8086;  // It counts units of 8 lanes.
  const auto units = static_cast<int>(value_of<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS));
  const bool is_intel = value_of<cl_uint>(device, CL_DEVICE_VENDOR_ID) == kIntel;
  return {.multiprocessors = std::max(1, is_intel ? units / 16 : units), .double_slowdown = 16};
}

OpenClHardware inspect(cl_platform_id platform, cl_device_id device, std::size_t index) {
  const std::string name = text_of(device, CL_DEVICE_NAME);
  const std::string platform_name = text_of(platform, CL_PLATFORM_NAME);
  const std::string extensions = fmt::format(" {} ", text_of(device, CL_DEVICE_EXTENSIONS));
  const auto type = value_of<cl_device_type>(device, CL_DEVICE_TYPE);
  const auto memory = value_of<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE);
  return {
      .platform = platform,
      .device = device,
      .info = {.id = fmt::format("opencl:{}", index),
               .name = name,
               .detail = fmt::format("{}, {}", describe_bytes(memory), platform_name),
               // A simulator claims every type.
               .is_gpu = (type & CL_DEVICE_TYPE_GPU) != 0 && (type & CL_DEVICE_TYPE_CPU) == 0,
               .vendor = value_of<cl_uint>(device, CL_DEVICE_VENDOR_ID),
               .driver = platform_name},
      .resources = {.local_bytes = value_of<cl_ulong>(device, CL_DEVICE_LOCAL_MEM_SIZE),
                    .lanes = most_lanes(device),
                    .has_double = extensions.find(" cl_khr_fp64 ") != std::string::npos,
                    .memory_bytes = static_cast<Index>(memory),
                    .speed = speed_of(device)},
      .largest_buffer = value_of<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
      .identity = fmt::format("{}\n{}\n{}\n{}\n{}", name, text_of(device, CL_DEVICE_VERSION),
                              text_of(device, CL_DRIVER_VERSION), platform_name,
                              text_of(platform, CL_PLATFORM_VERSION)),
  };
}

}  // namespace

std::vector<OpenClHardware> find_opencl_hardware() {
  // Loaders and drivers set themselves up in their first query, and not all guard that against threads.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);

  const opencl::Api& api = opencl::api();
  std::vector<OpenClHardware> found;
  for (cl_platform_id platform : enumerate<cl_platform_id>(api.get_platforms)) {
    for (cl_device_id device :
         enumerate<cl_device_id>(api.get_devices, platform, cl_device_type{CL_DEVICE_TYPE_ALL})) {
      if (can_run_kernels(device)) found.push_back(inspect(platform, device, found.size()));
    }
  }
  if (found.empty()) {
    fail(ErrorCode::device_unavailable,
         "no OpenCL 1.2 device was found; install your GPU's OpenCL driver, or pocl-opencl-icd for the CPU");
  }
  return found;
}

}  // namespace bandwright::internal
