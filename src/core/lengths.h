#pragma once

#include <functional>
#include <numeric>
#include <vector>

#include "core/integers.h"

namespace bandwright::internal {

inline Index count_elements(const std::vector<Index>& lengths) {
  return std::accumulate(lengths.begin(), lengths.end(), Index{1}, std::multiplies{});
}

/// In C order, with no gaps.
inline std::vector<Index> dense_strides(const std::vector<Index>& lengths) {
  std::vector<Index> strides(lengths.size());
  std::exclusive_scan(lengths.rbegin(), lengths.rend(), strides.rbegin(), Index{1}, std::multiplies{});
  return strides;
}

}  // namespace bandwright::internal
