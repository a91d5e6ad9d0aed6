// Gains that are given on the picture's own grid of frequencies: notches, and masks that someone drew.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/integers.h"
#include "image/periodic/notch.h"

namespace bandwright::internal {

/// Frequency 0 lies at (height / 2, width / 2), rounded down. Where the gains at f and -f differ, the lesser
/// holds for both, since people paint over one peak of a pair.
struct DrawnGains {
  Index height = 0;
  Index width = 0;
  std::vector<double> values;

  bool operator==(const DrawnGains&) const = default;

  /// In `values`, of the bin that many rows and columns from frequency 0.
  [[nodiscard]] Index index_of(Index row, Index column) const {
    return wrap_around(height / 2 + row, height) * width + wrap_around(width / 2 + column, width);
  }
};

/// Throws on a value that makes no sense.
void check_drawn(const DrawnGains& drawn);

/// The product of all, for the half spectrum: `height` rows in FFT order, of width / 2 + 1 columns. A notch
/// leaves frequency 0 alone. The drawn masks have that height and width.
std::vector<double> grid_gains(std::span<const Notch> notches,
                               std::span<const std::shared_ptr<const DrawnGains>> drawn, Index height,
                               Index width);

/// The first of those, on a grid of any size.
double grid_gain_of_mean(std::span<const std::shared_ptr<const DrawnGains>> drawn);

}  // namespace bandwright::internal
