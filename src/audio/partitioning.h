// Chooses the transform's length, and how filters are cut to fit it.
#pragma once

#include <span>

#include "audio/paths.h"
#include "plan/limits.h"

namespace bandwright::internal {

struct Partitioning {
  int points = 0;
  Index hop = 0;
  Index partition_taps = 0;  ///< Equal to `hop` where there are several, so that each lags by one block.
  Index partitions = 0;
  bool fused = false;  ///< One partition, and one path to each output: a single pass does it all.

  /// The frames before its own that a block reads.
  [[nodiscard]] Index overlap() const { return Index{2} * points - hop; }
};

/// For at least one path. A `block` other than 0 is the most that the hop may be.
Partitioning choose_partitioning(std::span<const Path> paths, Index block, const TransformLimits& limits);

}  // namespace bandwright::internal
