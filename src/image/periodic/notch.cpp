#include "image/periodic/notch.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "core/fail.h"

namespace bandwright::internal {
namespace {

constexpr auto kInvalid = ErrorCode::invalid_argument;
constexpr double kDefaultBins = 3;
constexpr double kRim = 1.5;
/// In bins. A real pattern is never quite steady, so even one on a bin leaks as if it were this far off.
constexpr double kLeastOffset = 0.1;

bool is_within(double value, double least, double most) { return value >= least && value <= most; }

double hole(double radii) {
  if (radii >= kRim) return 1;
  return radii <= 0.5 ? 0 : 0.5 + 0.5 * std::sin(std::numbers::pi * (radii - 1));
}

/// A row or a column, as one notch sees it.
struct Line {
  Index index = 0;
  double frequency = 0;
  double radii = 0;     ///< From the notch's centre.
  double distance = 0;  ///< From there too, as a leak sees it.
  double leak = 0;      ///< Its share of what leaks along the nearest line.
};

/// The first `count` lines of a side, nearest first.
std::vector<Line> lines_of(double centre, double radius, Index length, Index count) {
  const double bin = 1 / static_cast<double>(length);
  const double nearest = leak_distance(std::max(std::abs(std::remainder(centre, bin)), kLeastOffset * bin));
  std::vector<Line> lines;
  for (Index k = 0; k < count; ++k) {
    const double frequency = std::remainder(static_cast<double>(k) * bin, 1);
    const double offset = std::abs(std::remainder(frequency - centre, 1));
    const bool is_nearest = offset <= 0.5001 * bin;
    const double distance = leak_distance(offset);
    lines.push_back({k, frequency, is_nearest ? 0 : offset / radius,
                     std::max(distance, leak_distance(bin / 2)), is_nearest ? 1 : nearest / distance});
  }
  std::ranges::sort(lines, {}, [](const Line& line) { return line.radii; });
  return lines;
}

void cut_one_side(const Notch& notch, Index height, Index width, std::span<double> gains) {
  const double frequency = std::hypot(notch.fx, notch.fy);
  const auto radius_along = [&](Index length) {
    return notch.radius > 0 ? notch.radius
                            : std::min(kDefaultBins / static_cast<double>(length), frequency / 2);
  };
  const Index columns = width / 2 + 1;
  const std::vector<Line> across = lines_of(notch.fx, radius_along(width), width, columns);
  for (const Line& row : lines_of(notch.fy, radius_along(height), height, height)) {
    for (const Line& column : across) {
      const double in_hole = std::sqrt(row.radii * row.radii + column.radii * column.radii);
      const double in_row = notch.reach_x > 0 ? column.distance / (notch.reach_x * row.leak) : kRim;
      const double in_column = notch.reach_y > 0 ? row.distance / (notch.reach_y * column.leak) : kRim;
      if (std::min({in_hole, in_row, in_column}) >= kRim) break;
      double& gain = gains[row.index * columns + column.index];
      if (gain == 0) continue;
      // Arms spare the scene around frequency 0, and the axes that they cross, where its edges lie.
      const double arms = std::min(column.index == 0 && column.radii > 0 ? 1 : hole(in_row),
                                   row.index == 0 && row.radii > 0 ? 1 : hole(in_column));
      const double from_zero = std::sqrt(column.frequency * column.frequency + row.frequency * row.frequency);
      const double scene = 1 - hole(2 * from_zero / frequency);
      gain *= std::min(hole(in_hole), std::max(arms, scene));
    }
  }
}

}  // namespace

void check_notch(const Notch& notch) {
  if (!is_within(notch.fx, -0.5, 0.5) || !is_within(notch.fy, -0.5, 0.5)) {
    fail(kInvalid, "a notch's frequencies must be from -0.5 to 0.5 cycles per pixel, not {} and {}", notch.fx,
         notch.fy);
  }
  if (notch.fx == 0 && notch.fy == 0)
    fail(kInvalid, "a notch cannot be at frequency 0; a high-pass removes that");
  if (!is_within(notch.radius, 0, 0.5))
    fail(kInvalid, "a notch's radius must be from 0 to 0.5 cycles per pixel, not {}", notch.radius);
  for (const double reach : {notch.reach_x, notch.reach_y}) {
    if (!(reach >= 0) || !std::isfinite(reach))
      fail(kInvalid, "a notch's reach must be 0 or more, not {}", reach);
  }
}

double leak_distance(double frequency) {
  return std::abs(std::sin(std::numbers::pi * frequency)) / std::numbers::pi;
}

void cut_notch(const Notch& notch, Index height, Index width, std::span<double> gains) {
  const double mean = gains[0];
  cut_one_side(notch, height, width, gains);
  cut_one_side({-notch.fx, -notch.fy, notch.radius, notch.reach_x, notch.reach_y}, height, width, gains);
  gains[0] = mean;
}

}  // namespace bandwright::internal
