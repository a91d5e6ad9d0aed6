// Finds and opens devices. Nothing else names a back end.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "device/device.h"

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

struct ChosenDevice {
  std::shared_ptr<Device> device;
  std::string reason;  ///< Why this one, for `--explain`.
};

/// Opens "auto", "cpu", "cuda[:N]" or "opencl[:N]", and loads no other driver. Bare "opencl" is its first
/// GPU, else its first device. A device that is missing is an error.
ChosenDevice open_device(std::string_view name, const DeviceOptions& options = {});

}  // namespace bandwright::internal
