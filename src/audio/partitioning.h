// Chooses the transform's length, and how filters are cut to fit it.
#pragma once

#include <span>

#include "audio/paths.h"
#include "plan/limits.h"

namespace bandwright::internal {

struct Partitioning {
  int points = 0;
  int rows = 1;  ///< More, where a block is too long for one pass and is split into rows of `points`.
  Index hop = 1;
  Index partition_taps = 0;  ///< Equal to `hop` where there are several, so that each lags by one block.
  Index partitions = 1;
  bool fused = false;  ///< One partition, and one path to each output: no spectrum need be stored.

  [[nodiscard]] Index block_samples() const { return Index{2} * points * rows; }
  /// The frames before its own that a block reads.
  [[nodiscard]] Index overlap() const { return block_samples() - hop; }
  /// The frames before its own whose spectra a block needs.
  [[nodiscard]] Index ring_lead() const { return (partitions - 1) * hop; }
};

/// For at least one path. A `block` other than 0 is the most that the hop may be.
Partitioning choose_partitioning(std::span<const Path> paths, Index block, Precision precision,
                                 const Limits& limits);

}  // namespace bandwright::internal
