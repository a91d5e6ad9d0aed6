// How far a bin stands above what lies around it. Levels are medians, which other peaks do not move.
#pragma once

#include "image/periodic/power_spectrum.h"

namespace bandwright::internal {

class Surroundings {
 public:
  /// Of the bin nearest to `place` in `grid`, which is one of `spectrum`'s. No level is below `floor`.
  Surroundings(const PowerSpectrum& spectrum, const PowerGrid& grid, Spot place, double floor);

  [[nodiscard]] double power() const { return grid_.nearest(bin_); }
  /// How often the wave repeats across the picture: its distance from frequency 0, in bins.
  [[nodiscard]] double cycles() const { return cycles_; }

  // Each is a ratio of powers.
  [[nodiscard]] double over_background() const;
  /// Over the highest line through the bin. A straight edge in the scene draws such a line, and no peak.
  [[nodiscard]] double over_ridges() const;
  /// Over the highest bin just outside the window's main lobe. This is low for a pattern whose period
  /// wanders.
  [[nodiscard]] double over_shoulders() const;

 private:
  [[nodiscard]] double beside(double x, double y) const;

  const PowerGrid& grid_;
  double floor_;
  Spot bin_;
  Spot moves_;  ///< 1 along a side that is resolved, else 0.
  double cycles_;
  double extent_;
};

/// Where between the bins the wave lies whose strongest windowed bin is nearest to `place`.
Spot refined(const PowerSpectrum& spectrum, Spot place);

}  // namespace bandwright::internal
