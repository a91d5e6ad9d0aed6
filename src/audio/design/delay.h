// Delays of whole frames, which are exact, and of fractions, which go through an interpolator.
#pragma once

#include "audio/design/windowed_sinc.h"
#include "bandwright/fir.h"
#include "core/integers.h"

namespace bandwright::internal {

/// The convolver keeps this much input, so a limit turns a slip of the finger into a message.
constexpr Index kMaxDelay = Index{1} << 24;

struct SplitDelay {
  Index whole = 0;
  double fraction = 0;

  [[nodiscard]] Index rounded_up() const { return whole + (fraction > 0 ? 1 : 0); }
  /// Where the interpolator's first tap belongs, which may be before frame 0.
  [[nodiscard]] Index start() const { return whole - (fraction > 0 ? kInterpolatorLookAhead : 0); }
};

/// Throws unless `frames` is from 0 to kMaxDelay. Within 1e-8 of a whole number it is that number.
SplitDelay split_delay(double frames);

/// The taps that, placed at `delay.start()`, are `filter` with that delay.
Fir interpolated(const Fir& filter, SplitDelay delay);

}  // namespace bandwright::internal
