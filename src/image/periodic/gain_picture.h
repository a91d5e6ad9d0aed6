// All of a filter's gains as one drawn mask.
#pragma once

#include <optional>

#include "image/gains.h"
#include "image/periodic/grid_gains.h"

namespace bandwright::internal {

/// About how much memory `gain_picture` takes for each pixel.
constexpr double kGainPictureBytes = 48;

/// For `wrap` edges. It is the spectrum of the engine's own answer to an impulse, on the CPU and in double.
/// Nothing if a kernel shifts phases, which a picture cannot show.
std::optional<DrawnGains> gain_picture(const Gains& gains, Index height, Index width, int threads);

}  // namespace bandwright::internal
