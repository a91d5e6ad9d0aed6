// From split frequencies to filters. Every function here refuses options that make no sense.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "bandwright/crossover.h"

namespace bandwright::internal {

constexpr std::size_t kMaxDesignedTaps = std::size_t{1} << 24;

/// Throws unless each split is above the one before. It needs no rate, so it can come before any input.
void require_rising(const std::vector<double>& splits);

/// As `design_crossover` describes.
std::vector<Fir> design_ways(const CrossoverOptions& options);

/// `options.taps`, or the default for the rate.
std::size_t taps_of(const CrossoverOptions& options);

struct TapsNeeded {
  std::size_t taps = 0;  ///< The fewest that serve. Over kMaxDesignedTaps if no count that is allowed does.
  std::string reason;    ///< What needs them, such as "the split at 20 Hz".
};

/// With fewer taps the ways still sum to a delay, but do not have the shape that was asked for.
TapsNeeded taps_needed(const CrossoverOptions& options);

}  // namespace bandwright::internal
