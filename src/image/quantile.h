#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "core/integers.h"

namespace bandwright::internal {

/// The value with that share of the others below it.
inline double quantile(std::vector<double> values, double share) {
  const auto chosen = values.begin() + static_cast<Index>(share * static_cast<double>(values.size()));
  std::ranges::nth_element(values, chosen);
  return *chosen;
}

inline double median(std::vector<double> values) { return quantile(std::move(values), 0.5); }

}  // namespace bandwright::internal
