#include "run/registry.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

#include "core/fail.h"
#include "device/cpu/cpu_device.h"
#include "device/cuda/cuda_device.h"
#include "device/cuda/cuda_side_stream.h"
#include "device/opencl/opencl_device.h"

namespace bandwright::internal {
namespace {

struct Backend {
  std::string_view name;
  std::vector<DeviceInfo> (*list)();
  std::shared_ptr<Device> (*open)(int index, const DeviceOptions& options);
};

constexpr std::array kBackends = {Backend{"cuda", list_cuda_devices, open_cuda_device},
                                  Backend{"opencl", list_opencl_devices, open_opencl_device}};

[[noreturn]] void refuse(std::string_view name) {
  if (name == "all" || name.find(',') != std::string_view::npos) {
    fail(ErrorCode::unsupported,
         "device '{}': this runs on one device; name auto, cpu, cuda[:N] or opencl[:N]", name);
  }
  fail(ErrorCode::invalid_argument, "unknown device '{}'; use auto, cpu, cuda[:N] or opencl[:N]", name);
}

/// The N of a name that ends in ":N".
std::optional<int> index_in(std::string_view name) {
  const std::size_t colon = name.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  int index = 0;
  const auto [end, error] = std::from_chars(name.begin() + colon + 1, name.end(), index);
  if (error != std::errc{} || end != name.end() || index < 0) return std::nullopt;
  return index;
}

/// Null unless the name is a back end's, with or without an index.
const Backend* backend_of(std::string_view name) {
  const auto* backend = std::ranges::find(kBackends, name.substr(0, name.find(':')), &Backend::name);
  return backend != kBackends.end() && (name == backend->name || index_in(name)) ? backend : nullptr;
}

ChosenDevice open_on(const Backend& backend, std::string_view name, const DeviceOptions& options) {
  const std::optional<int> named = index_in(name);
  std::vector<DeviceInfo> devices;
  try {
    devices = backend.list();
  } catch (const Error& error) {
    fail(error.code(), "device '{}' is not available: {}", name, error.what());
  }
  if (named) {
    if (std::ranges::none_of(devices,
                             [&](const DeviceInfo& device) { return index_in(device.id) == named; })) {
      fail(ErrorCode::device_unavailable,
           "there is no device '{}'; `bandwright devices` lists those there are", name);
    }
    return {backend.open(*named, options), "it was asked for"};
  }
  const auto gpu = std::ranges::find_if(devices, &DeviceInfo::is_gpu);
  const DeviceInfo& chosen = gpu != devices.end() ? *gpu : devices.at(0);
  return {backend.open(index_in(chosen.id).value_or(0), options),
          chosen.is_gpu ? fmt::format("it is the first GPU of {}", backend.name)
                        : fmt::format("it is the first device of {}, which has no GPU", backend.name)};
}

}  // namespace

DeviceList list_devices() {
  DeviceList list{.devices = {open_cpu_device({})->info()}};
  for (const Backend& backend : kBackends) {
    try {
      std::ranges::move(backend.list(), std::back_inserter(list.devices));
    } catch (const Error& error) {
      list.unavailable.push_back({std::string(backend.name), error.what()});
    }
  }
  return list;
}

std::optional<DeviceInfo> find_first_gpu() {
  for (const Backend& backend : kBackends) {
    try {
      const std::vector<DeviceInfo> devices = backend.list();
      if (const auto gpu = std::ranges::find_if(devices, &DeviceInfo::is_gpu); gpu != devices.end())
        return *gpu;
    } catch (const Error& error) {
      if (error.code() != ErrorCode::device_unavailable) throw;
    }
  }
  return std::nullopt;
}

bool is_device_name(std::string_view name) { return name == "cpu" || backend_of(name) != nullptr; }

ChosenDevice open_device(std::string_view name, const DeviceOptions& options) {
  if (name == "cpu") return {open_cpu_device(options), "it was asked for"};
  if (name == "auto") {
    return {open_cpu_device(options),
            "auto keeps data that is on the host on the CPU, which needs no start-up or bus"};
  }
  const Backend* const backend = backend_of(name);
  if (backend == nullptr) refuse(name);
  return open_on(*backend, name, options);
}

std::unique_ptr<SideStream> open_side_stream(const Device& device) {
  const std::string& id = device.info().id;
  if (!id.starts_with("cuda:"))
    fail(ErrorCode::invalid_argument, "a CUDA stream needs a CUDA device, not {}", id);
  return open_cuda_side_stream(index_in(id).value_or(0));
}

}  // namespace bandwright::internal
