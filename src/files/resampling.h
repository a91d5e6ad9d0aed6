// Changes of rate, by libsoxr: linear-phase, flat to 95% of the lower Nyquist frequency, and with no delay.
#pragma once

#include <memory>
#include <vector>

#include "bandwright/fir.h"
#include "bandwright/precision.h"
#include "run/source.h"

namespace bandwright::internal {

/// How many frames at `to` Hz last as long as `frames` at `from` Hz, to the nearest.
Index resampled_frames(Index frames, int from, int to);

/// What `resample` gives for `input`: floats of that precision, and at least one frame.
StreamShape resampled_shape(StreamShape input, int rate, Precision precision);

std::unique_ptr<Source> resample(std::unique_ptr<Source> source, int rate, Precision precision);

/// Gives `filters`, which are all of one length, the same response at another rate. They keep the
/// resampler's ringing at both ends, and the count of taps that now lie before time 0 is returned.
Index resample_filters(std::vector<Fir>& filters, int from, int to);

}  // namespace bandwright::internal
