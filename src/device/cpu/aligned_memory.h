#pragma once

#include <cstddef>

#include "device/device.h"

namespace bandwright::internal {

/// A cache line, and the widest vector.
constexpr std::size_t kAlignment = 64;

Allocation allocate_aligned(std::size_t bytes);

}  // namespace bandwright::internal
