#pragma once

#include <memory>

#include "device/device.h"

namespace bandwright::internal {

std::shared_ptr<Device> open_cpu_device(const DeviceOptions& options);

}  // namespace bandwright::internal
