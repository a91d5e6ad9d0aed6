#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "bandwright/precision.h"

namespace bandwright::internal {

/// `values`, rounded to `precision`, as a device will read them.
std::vector<std::byte> to_bytes(std::span<const double> values, Precision precision);

}  // namespace bandwright::internal
