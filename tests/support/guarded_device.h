#pragma once

#include <memory>

#include "device/device.h"

namespace bandwright::internal::testing {

/// The same device, but its new memory is full of NaNs, and writing past the end of any fails the test.
std::shared_ptr<Device> guard_memory(std::shared_ptr<Device> device);

}  // namespace bandwright::internal::testing
