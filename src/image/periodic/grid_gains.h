// Gains that are given on the picture's own grid of frequencies: notches, and masks that someone drew.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/integers.h"

namespace bandwright::internal {

/// A smooth hole at (fx, fy) and at (-fx, -fy). All is in cycles per pixel, and wraps around at 0.5.
/// The gain is 0 up to half the radius, 0.5 at the radius, and 1 from one and a half times it.
struct Notch {
  double fx = 0;
  double fy = 0;
  double radius = 0;  ///< 0 stands for a few bins, whatever the picture's size.

  bool operator==(const Notch&) const = default;
};

/// Frequency 0 lies at (height / 2, width / 2), rounded down. Where the gains at f and -f differ, the lesser
/// holds for both, since people paint over one peak of a pair.
struct DrawnGains {
  Index height = 0;
  Index width = 0;
  std::vector<double> values;

  bool operator==(const DrawnGains&) const = default;
};

/// Each throws on a value that makes no sense.
void check_notch(const Notch& notch);
void check_drawn(const DrawnGains& drawn);

/// The product of all, for the half spectrum: `height` rows in FFT order, of width / 2 + 1 columns. A notch
/// leaves frequency 0 alone. Throws if a drawn mask has another size.
std::vector<double> grid_gains(std::span<const Notch> notches,
                               std::span<const std::shared_ptr<const DrawnGains>> drawn, Index height,
                               Index width);

/// The first of those, on a grid of any size.
double grid_gain_of_mean(std::span<const std::shared_ptr<const DrawnGains>> drawn);

}  // namespace bandwright::internal
