#pragma once

#include <cmath>

namespace bandwright::internal {

/// The factor for an amplitude.
inline double from_decibels(double decibels) { return std::pow(10.0, decibels / 20); }
inline double to_decibels(double factor) { return 20 * std::log10(factor); }

}  // namespace bandwright::internal
