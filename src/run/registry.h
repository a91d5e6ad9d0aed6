// Finds and opens devices. Nothing else names a back end.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "device/device.h"
#include "device/side_stream.h"

namespace bandwright::internal {

struct UnavailableBackend {
  std::string backend;  ///< "cuda" or "opencl".
  std::string reason;   ///< One line, with the remedy.
};

struct DeviceList {
  std::vector<DeviceInfo> devices;
  std::vector<UnavailableBackend> unavailable;
};

/// Loads every driver that is present.
DeviceList list_devices();

/// Loads drivers until one has a GPU.
std::optional<DeviceInfo> find_first_gpu();

/// Whether it has the form "cpu", "cuda[:N]" or "opencl[:N]". The device may still be missing.
bool is_device_name(std::string_view name);

struct ChosenDevice {
  std::shared_ptr<Device> device;
  std::string reason;  ///< Why this one, for `--explain`.
};

/// Opens "auto", "cpu", "cuda[:N]" or "opencl[:N]", and loads no other driver. Bare "opencl" is its first
/// GPU, else its first device. A device that is missing is an error.
ChosenDevice open_device(std::string_view name, const DeviceOptions& options = {});

/// Throws unless the device is one of CUDA's.
std::unique_ptr<SideStream> open_side_stream(const Device& device);

}  // namespace bandwright::internal
