// The size of the notch that a peak needs.
//
// A pattern whose strength varies over the picture, as a halftone's does, has a skirt around its peak, and
// the hole ends where that sinks into the scene. A pattern that does not meet itself across the picture's
// edges leaks along its row and column, as 1 / distance, and each arm ends where the leak equals the scene.
#pragma once

#include "image/periodic/notch.h"
#include "image/periodic/power_spectrum.h"

namespace bandwright::internal {

/// `floor` is the least power that counts as a background. `crowding` is 0 where the scene lies around the
/// peak, and 1 where that is mostly the skirts of other peaks, so that a wider notch loses little.
Notch fit_notch(const PowerSpectrum& spectrum, Spot peak, double floor, double crowding = 0);

}  // namespace bandwright::internal
