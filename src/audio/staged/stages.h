// Cuts filters into stages of uniform partitions whose hop grows along the taps.
//
// A stage of hop H gets a block of input every H / B beats, where a beat is one block of B frames. It takes
// all those beats to compute it, and so must leave the first 2H - 2B taps to the stages before it.
#pragma once

#include <span>
#include <vector>

#include "audio/partitioning.h"
#include "audio/paths.h"
#include "plan/limits.h"

namespace bandwright::internal {

/// Up to this, a block counts as short. A longer one is better served by uniform partitions on all threads.
constexpr Index kLongestStagedBlock = 16384;

struct Stage {
  /// Its `partition_taps` is a multiple of its hop: as many as the transform has room for.
  Partitioning partitioning;
  std::vector<Path> paths;  ///< Its share of the taps, with delays that count from its first.
};

/// The cheapest stages, by rising hop. Each hop is `block` times a power of two.
std::vector<Stage> choose_stages(std::span<const Path> paths, Index block, const TransformLimits& limits);

/// The work of one transform and that many products, where one radix-2 level on one point is 1.
double cost_of(int points, Index products);

}  // namespace bandwright::internal
