// Cuts a long transform into passes that a device can hold.
#pragma once

#include <vector>

#include "plan/limits.h"

namespace bandwright::internal {

/// How the lines of a batch lie.
struct BatchShape {
  Index lines_in_a_run = 1;  ///< Along its innermost axis.
  bool adjacent = false;     ///< Closer to one another than a line's points are.
};

/// The length at which to compute: `length` itself or, for one with a prime factor above 13, that of the
/// convolution which stands in for it.
Index working_length(Index length);

/// The points of each pass, in the order in which they run. Their product is `length`, which is smooth.
std::vector<Index> split_length(Index length, BatchShape batch, const TransformLimits& limits);

}  // namespace bandwright::internal
