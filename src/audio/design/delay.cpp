#include "audio/design/delay.h"

#include <cmath>

#include "audio/convolve_on_cpu.h"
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
  const FirMatrix matrix{
      .inputs = 1, .outputs = 1, .filters = {fractional_delay(delay.fraction)}, .paths = {{}}};
  return convolve_on_cpu(matrix, filter, std::ssize(filter) + std::ssize(matrix.filters[0]) - 1);
}

}  // namespace bandwright::internal
