#include "audio/design/delay.h"

#include <cmath>

#include "audio/design/convolve_on_cpu.h"
#include "core/fail.h"

namespace bandwright::internal {

SplitDelay split_delay(double frames) {
  if (std::isnan(frames) || frames < 0 || frames > kMaxDelay) {
    fail(ErrorCode::invalid_argument, "a delay of {} samples is out of range; use 0 to {}", frames,
         kMaxDelay);
  }
  // A delay in milliseconds often misses a whole number of frames by a rounding error.
  if (std::abs(frames - std::round(frames)) < 1e-8) return {.whole = std::llround(frames)};
  return {.whole = static_cast<Index>(frames), .fraction = frames - std::floor(frames)};
}

Fir interpolated(const Fir& filter, SplitDelay delay) {
  if (delay.fraction == 0) return filter;
  return convolve_on_cpu(fractional_delay(delay.fraction), filter);
}

}  // namespace bandwright::internal
