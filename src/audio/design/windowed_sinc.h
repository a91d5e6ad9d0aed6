// Filters that are a sinc under a Kaiser window. Frequencies are in cycles a sample.
#pragma once

#include <span>
#include <vector>

#include "bandwright/fir.h"
#include "core/integers.h"

namespace bandwright::internal {

/// One way more than there are `splits`, each of 2 `half` + 1 taps, that sum to a delay of `half`.
std::vector<Fir> kaiser_ways(std::span<const double> splits, Index half);

/// The `half` at which a way is 120 dB down from `distance` beyond its edges on.
double kaiser_half_needed(double distance);

/// How many frames of the future `fractional_delay` needs.
constexpr Index kInterpolatorLookAhead = 63;

/// A delay of kInterpolatorLookAhead + `fraction` frames, for 0 < `fraction` < 1. Its error is 120 dB
/// down as far as 93% of the Nyquist frequency, which is 20.5 kHz at 44.1.
Fir fractional_delay(double fraction);

}  // namespace bandwright::internal
