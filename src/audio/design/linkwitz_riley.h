// Linear-phase ways with the magnitudes of Linkwitz-Riley filters. Frequencies are in cycles a sample.
#pragma once

#include <span>
#include <vector>

#include "bandwright/fir.h"
#include "core/integers.h"

namespace bandwright::internal {

/// With L = 1 / (1 + (f / split)^order), a way is its own L times the product of 1 - L at the splits below
/// it, and the last way is the remainder. Each has 2 `half` + 1 taps, and they sum to a delay of `half`.
std::vector<Fir> linkwitz_riley_ways(std::span<const double> splits, int order, Index half);

/// Cutting the response short moves a way off its curve, in two places. These give the `half` that keeps
/// each error under 1e-4, which is 80 dB down: around a split, and at the Nyquist frequency.
double linkwitz_riley_half_needed_at(double split, int order);
double linkwitz_riley_half_needed_at_nyquist(std::span<const double> splits, int order);

}  // namespace bandwright::internal
