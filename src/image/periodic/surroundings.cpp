#include "image/periodic/surroundings.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "image/quantile.h"

namespace bandwright::internal {
namespace {

constexpr double kPastMainLobe = 3;

Spot nearest_bin(const PowerSpectrum& spectrum, Spot place) {
  return {std::remainder(std::round(place.x), static_cast<double>(spectrum.width())),
          std::remainder(std::round(place.y), static_cast<double>(spectrum.height()))};
}

}  // namespace

Surroundings::Surroundings(const PowerSpectrum& spectrum, const PowerGrid& grid, Spot place, double floor)
    : grid_(grid),
      floor_(floor),
      bin_(nearest_bin(spectrum, place)),
      moves_{PowerSpectrum::resolves(spectrum.width()) ? 1.0 : 0.0,
             PowerSpectrum::resolves(spectrum.height()) ? 1.0 : 0.0},
      cycles_(std::hypot(bin_.x * moves_.x, bin_.y * moves_.y)),
      // A large picture has wide peaks, and near frequency 0 the scene's own level changes fast.
      extent_(
          std::min(std::max(12.0, static_cast<double>(std::max(spectrum.width(), spectrum.height())) / 40),
                   0.6 * cycles_)) {}

double Surroundings::beside(double x, double y) const {
  return std::max(floor_, grid_.nearest({bin_.x + x * moves_.x, bin_.y + y * moves_.y}));
}

double Surroundings::over_background() const {
  constexpr int kSteps = 8;
  std::vector<double> levels;
  for (int y = -kSteps; y <= kSteps; ++y) {
    for (int x = -kSteps; x <= kSteps; ++x)
      levels.push_back(beside(x * extent_ / kSteps, y * extent_ / kSteps));
  }
  return power() / median(std::move(levels));
}

double Surroundings::over_ridges() const {
  constexpr int kSteps = 16;
  // A multiple of 4, for the axes and diagonals, and enough that one stays on a thin ridge.
  const auto directions = static_cast<int>(4 * std::ceil(extent_ / 2));
  const double step = (std::min(2 * extent_, 0.7 * cycles_) - kPastMainLobe) / (kSteps - 1);
  const auto level_along = [&](double angle) {
    std::vector<double> levels;
    for (int i = 0; i < kSteps; ++i) {
      const double x = (kPastMainLobe + i * step) * std::cos(angle);
      const double y = (kPastMainLobe + i * step) * std::sin(angle);
      levels.insert(levels.end(), {beside(x, y), beside(-x, -y)});
    }
    return median(std::move(levels));
  };
  double highest = level_along(std::atan2(bin_.y * moves_.y, bin_.x * moves_.x));
  if (moves_.x == moves_.y) {
    for (int i = 0; i < directions; ++i)
      highest = std::max(highest, level_along(i * std::numbers::pi / directions));
  }
  return power() / highest;
}

double Surroundings::over_shoulders() const {
  const int directions = moves_.x == moves_.y ? 24 : 2;
  double highest = 0;
  for (int i = 0; i < directions; ++i) {
    const double angle = 2 * std::numbers::pi * i / directions + (moves_.x == 0 ? std::numbers::pi / 2 : 0);
    highest = std::max(highest, beside(kPastMainLobe * std::cos(angle), kPastMainLobe * std::sin(angle)));
  }
  return power() / highest;
}

Spot refined(const PowerSpectrum& spectrum, Spot place) {
  const Spot bin = nearest_bin(spectrum, place);
  const auto magnitude = [&](double x, double y) {
    return std::sqrt(spectrum.windowed().nearest({bin.x + x, bin.y + y}));
  };
  const auto offset = [&](Index length, double before, double after) {
    const double own = magnitude(0, 0);
    if (length < 3 || own == 0) return 0.0;
    // Each is exact for one wave: under a Hann window, and under none.
    const double higher = std::max(before, after);
    const double shift = PowerSpectrum::resolves(length)
                             ? 2 * (after - before) / (before + 2 * own + after)
                             : std::copysign(higher / (own + higher), after - before);
    return std::clamp(shift, -0.5, 0.5);
  };
  return {bin.x + offset(spectrum.width(), magnitude(-1, 0), magnitude(1, 0)),
          bin.y + offset(spectrum.height(), magnitude(0, -1), magnitude(0, 1))};
}

}  // namespace bandwright::internal
