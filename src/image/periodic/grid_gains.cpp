#include "image/periodic/grid_gains.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/fail.h"

namespace bandwright::internal {
namespace {

constexpr auto kInvalid = ErrorCode::invalid_argument;
constexpr double kDefaultBins = 4;

double hole(double radii) {
  if (radii >= 1.5) return 1;
  return radii <= 0.5 ? 0 : 0.5 + 0.5 * std::sin(std::numbers::pi * (radii - 1));
}

void cut(const Notch& notch, Index height, Index width, std::vector<double>& gains) {
  const auto distances = [&](double centre, Index length, Index count) {
    const auto bins = static_cast<double>(length);
    const double radius = notch.radius > 0 ? notch.radius : kDefaultBins / bins;
    std::vector<double> radii(count);
    for (Index k = 0; k < count; ++k)
      radii[k] = std::abs(std::remainder(static_cast<double>(k) / bins - centre, 1)) / radius;
    return radii;
  };
  const Index columns = width / 2 + 1;
  const std::vector<double> across = distances(notch.fx, width, columns);
  const std::vector<double> down = distances(notch.fy, height, height);
  for (Index row = 0; row < height; ++row) {
    if (down[row] >= 1.5) continue;
    for (Index column = 0; column < columns; ++column) {
      if (across[column] < 1.5) gains[row * columns + column] *= hole(std::hypot(across[column], down[row]));
    }
  }
}

void multiply(const DrawnGains& drawn, std::vector<double>& gains) {
  const auto at = [&](Index row, Index column) {
    return drawn.values[wrap_around(drawn.height / 2 + row, drawn.height) * drawn.width +
                        wrap_around(drawn.width / 2 + column, drawn.width)];
  };
  const Index columns = drawn.width / 2 + 1;
  for (Index row = 0; row < drawn.height; ++row) {
    for (Index column = 0; column < columns; ++column)
      gains[row * columns + column] *= std::min(at(row, column), at(-row, -column));
  }
}

}  // namespace

void check_notch(const Notch& notch) {
  if (!(std::abs(notch.fx) <= 0.5 && std::abs(notch.fy) <= 0.5)) {
    fail(kInvalid, "a notch's frequencies must be from -0.5 to 0.5 cycles per pixel, not {} and {}", notch.fx,
         notch.fy);
  }
  if (notch.fx == 0 && notch.fy == 0)
    fail(kInvalid, "a notch cannot be at frequency 0; a high-pass removes that");
  if (!(notch.radius >= 0 && notch.radius <= 0.5))
    fail(kInvalid, "a notch's radius must be from 0 to 0.5 cycles per pixel, not {}", notch.radius);
}

void check_drawn(const DrawnGains& drawn) {
  if (drawn.height < 1 || drawn.width < 1 || std::ssize(drawn.values) != drawn.height * drawn.width) {
    fail(kInvalid, "a mask of {} x {} cannot have {} gains", drawn.width, drawn.height, drawn.values.size());
  }
  const auto bad = std::ranges::find_if_not(drawn.values, [](double value) { return std::isfinite(value); });
  if (const Index at = bad - drawn.values.begin(); bad != drawn.values.end())
    fail(kInvalid, "the mask's gain in row {}, column {} is {}", at / drawn.width, at % drawn.width, *bad);
}

std::vector<double> grid_gains(std::span<const Notch> notches,
                               std::span<const std::shared_ptr<const DrawnGains>> drawn, Index height,
                               Index width) {
  std::vector<double> gains(height * (width / 2 + 1), 1);
  for (const Notch& notch : notches) {
    cut(notch, height, width, gains);
    cut({-notch.fx, -notch.fy, notch.radius}, height, width, gains);
  }
  gains[0] = 1;
  for (const auto& mask : drawn) {
    if (mask->height != height || mask->width != width) {
      fail(kInvalid, "the mask is {} x {} and the picture {} x {}; a mask must have the picture's size",
           mask->width, mask->height, width, height);
    }
    multiply(*mask, gains);
  }
  return gains;
}

double grid_gain_of_mean(std::span<const std::shared_ptr<const DrawnGains>> drawn) {
  double gain = 1;
  for (const auto& mask : drawn) gain *= mask->values[mask->height / 2 * mask->width + mask->width / 2];
  return gain;
}

}  // namespace bandwright::internal
