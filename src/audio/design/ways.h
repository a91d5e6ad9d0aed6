// The ways of a crossover, with their levels and delays, as a job for the convolver or as plain filters.
#pragma once

#include <cstddef>
#include <vector>

#include "audio/design/delay.h"
#include "audio/design/timed_chain.h"
#include "bandwright/fir.h"
#include "core/integers.h"

namespace bandwright::internal {

struct Way {
  std::vector<Fir> channels;  ///< One filter for all channels, or one each. None is empty.
  Index lead = 0;             ///< How many of their taps lie before time 0.
  double gain_db = 0;
  bool inverted = false;
  bool muted = false;
  double delay = 0;  ///< In frames, from 0 to kMaxDelay. Within 1e-8 of a whole number it is that number.
};

/// Sends each of `channels` inputs through each way. Outputs are ordered by way, then channel.
/// A muted way has no paths but still counts in the timing, so that muting it moves no other.
TimedChain connect_ways(const std::vector<Way>& ways, std::size_t channels);

/// For each way, the frames of delay that put its peak on the latest one. Empty unless the peaks are too far
/// apart to be meant. Muted and silent ways count for nothing, and get 0.
std::vector<double> aligning_delays(const std::vector<Way>& ways, double rate);

struct WayResponses {
  std::vector<std::vector<Fir>> ways;  ///< By way, then as `Way::channels`.
  /// Frames by which all are late. It is 0 unless a fractional delay rings audibly before frame 0.
  Index look_ahead = 0;
};

/// Moves the responses back to their true time, unless that would cut off something audible.
void drop_silent_look_ahead(WayResponses& responses);

/// Each way's impulse response, with its gain, polarity and delay. A muted way's is zeros.
WayResponses impulse_responses(const std::vector<Way>& ways);

}  // namespace bandwright::internal
