// A smooth hole in the spectrum, at a frequency and at its mirror image.
#pragma once

#include <span>

#include "core/integers.h"

namespace bandwright::internal {

/// All is in cycles per pixel, and wraps around at 0.5. The gain is 0 up to half the radius, 0.5 at the
/// radius, and 1 from one and a half times it. The nearest bin is always removed.
struct Notch {
  double fx = 0;
  double fy = 0;
  double radius = 0;  ///< 0 stands for a few bins, whatever the picture's size.
  /// Arms along the nearest row and column take what leaks from a frequency between bins. They end as the
  /// hole does, with these in place of the radius, and are shorter on the lines beside, as the leak is weaker
  /// there.
  double reach_x = 0;
  double reach_y = 0;

  bool operator==(const Notch&) const = default;
};

/// Throws on a value that makes no sense.
void check_notch(const Notch& notch);

/// A wave's leak falls in proportion to this, at that many cycles per pixel from it.
double leak_distance(double frequency);

/// Multiplies the gains of a half spectrum: `height` rows in FFT order, of width / 2 + 1 columns.
void cut_notch(const Notch& notch, Index height, Index width, std::span<double> gains);

}  // namespace bandwright::internal
