#pragma once

#include <complex>
#include <cstddef>
#include <span>
#include <vector>

#include "bandwright/precision.h"

namespace bandwright::internal {

/// `values`, rounded to `precision`, as a device will read them.
std::vector<std::byte> to_bytes(std::span<const double> values, Precision precision);

inline std::vector<std::byte> to_bytes(std::span<const std::complex<double>> values, Precision precision) {
  return to_bytes({reinterpret_cast<const double*>(values.data()), 2 * values.size()}, precision);
}

}  // namespace bandwright::internal
