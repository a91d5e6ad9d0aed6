#pragma once

#include <cmath>

namespace bandwright::internal {

/// The factor for an amplitude.
inline double from_decibels(double decibels) { return std::pow(10.0, decibels / 20); }

}  // namespace bandwright::internal
