// Turns matrices of filters, and what lies between them, into passes.
#pragma once

#include "audio/chain.h"
#include "plan/limits.h"
#include "plan/schedule.h"
#include "run/source.h"

namespace bandwright::internal {

/// From contiguous lines of reals to the same. A `block` other than 0 is the most that a hop may be.
Schedule schedule_convolution(const FirMatrix& matrix, Precision precision, Index block,
                              const Limits& limits);

/// From contiguous lines of reals to the same, which may be in their place. There is at least one shaper.
Schedule schedule_shaping(std::size_t lines, const std::vector<Shaper>& shapers, Precision precision);

struct Encoding {
  SampleFormat format = SampleFormat::f32;
  Clip clip = Clip::hard;
  Dither dither = Dither::none;
  double gain = 1;  ///< Applied to every output, before it is metered.
};

/// It is metered, and never dithers floats. The gain is for its launch to give.
EncodePass encode_pass(Precision precision, const Encoding& encoding);

/// From interleaved frames of `input` to metered, interleaved frames: what `stream` runs.
Schedule schedule_stream(const Chain& chain, Precision precision, const StreamShape& input,
                         const Encoding& encoding, const Limits& limits);

}  // namespace bandwright::internal
