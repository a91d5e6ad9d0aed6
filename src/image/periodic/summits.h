// Bins of the windowed spectrum that are no lower than their eight neighbours.
#pragma once

#include <optional>
#include <vector>

#include "image/periodic/power_spectrum.h"

namespace bandwright::internal {

/// A wave that repeats fewer times across the picture belongs to the scene.
constexpr double kFewestCycles = 6;

/// Those worth a closer look, highest first: they lie well above their part of the spectrum, and `floor`.
std::vector<Spot> summits(const PowerSpectrum& spectrum, double floor);

/// The nearest that stands out, no further from `place` than someone who read it off a picture would err.
std::optional<Spot> summit_near(const PowerSpectrum& spectrum, Spot place, double floor);

}  // namespace bandwright::internal
