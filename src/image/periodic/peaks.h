// Finds periodic noise: the narrow peaks in a picture's spectrum.
//
// A peak must stand higher above its surroundings than chance would raise any bin of a spectrum that size,
// and above every line through it. A pattern that is clipped or printed also has peaks at the sums and
// differences of its frequencies. Few bins lie just there, so much weaker peaks can be believed.
#pragma once

#include <vector>

#include "image/periodic/notch.h"
#include "image/periodic/power_spectrum.h"

namespace bandwright::internal {

struct Peak {
  Notch notch;           ///< Of a pair, the one with fx > 0, or else fy > 0.
  double strength = 0;   ///< In dB over the background.
  double amplitude = 0;  ///< In the file's units; the root mean square over planes and colours.
};

/// The largest amplitude comes first.
std::vector<Peak> find_peaks(const PowerSpectrum& spectrum);

/// For a notch without a radius: the notch that the peak at or next to it needs, and one for its own bin.
/// Where there is no peak, `notch` as it is.
std::vector<Notch> fit_to_peak(const PowerSpectrum& spectrum, const Notch& notch);

}  // namespace bandwright::internal
