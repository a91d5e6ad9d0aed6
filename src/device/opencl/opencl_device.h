// OpenCL 1.2 devices of any vendor. The runtime is loaded on first use.
#pragma once

#include <memory>
#include <vector>

#include "device/device.h"

namespace bandwright::internal {

/// The devices of all platforms. Never empty: throws `device_unavailable`, with the remedy, if there is
/// none. Creates no context.
std::vector<DeviceInfo> list_opencl_devices();

/// Opens "opencl:`index`" in a context of its own.
std::shared_ptr<Device> open_opencl_device(int index, const DeviceOptions& options);

}  // namespace bandwright::internal
