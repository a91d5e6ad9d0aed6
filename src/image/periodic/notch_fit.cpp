#include "image/periodic/notch_fit.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "image/quantile.h"

namespace bandwright::internal {
namespace {

using std::numbers::pi;

constexpr double kLeastBins = 1.5;
constexpr double kWidestSkirt = 0.08;
constexpr double kLongestReach = 0.5;

double fit_radius(const PowerSpectrum& spectrum, const Notch& notch, double power, double floor,
                  double crowding) {
  const auto height = static_cast<double>(spectrum.height());
  const auto width = static_cast<double>(spectrum.width());
  const auto level_between = [&](double inner, double outer) {
    constexpr int kSamples = 400;
    std::vector<double> levels;
    for (int i = 0; i < kSamples; ++i) {
      // Steps of the golden angle cover a ring evenly.
      const double angle = 2 * pi * std::numbers::phi * i;
      const double radius = std::lerp(inner, outer, static_cast<double>(i) / kSamples);
      levels.push_back(spectrum.windowed().nearest(
          {(notch.fx + radius * std::cos(angle)) * width, (notch.fy + radius * std::sin(angle)) * height}));
    }
    return std::max(floor, median(std::move(levels)));
  };

  const double bin = 1 / std::max(height, width);
  const double frequency = std::hypot(notch.fx, notch.fy);
  double radius = std::min(frequency / 4, kLeastBins * bin);
  while (radius < std::min(frequency / 3, kWidestSkirt)) {
    const double rim = level_between(radius, 1.3 * radius + 0.5 * bin);
    const double scene = level_between(std::min(2 * radius + 3 * bin, 0.6 * frequency),
                                       std::min(3 * radius + 6 * bin, 0.8 * frequency));
    if (rim < std::lerp(2, 1.15, crowding) * scene) break;
    // No hole may take more of the scene than the peak itself holds.
    if (pi * radius * radius * height * width * scene > power) break;
    radius *= 1.15;
  }
  return std::max(radius, std::min(radius * (1 + crowding), frequency / 3));
}

/// The row or the column through a peak. `along` and `across` are the peak's place in bins.
struct Line {
  const PowerSpectrum& spectrum;
  bool is_row;
  double along;
  double across;

  [[nodiscard]] Index length() const { return is_row ? spectrum.width() : spectrum.height(); }
  [[nodiscard]] Index lines() const { return is_row ? spectrum.height() : spectrum.width(); }
  [[nodiscard]] double at(const PowerGrid& grid, Index k, Index aside = 0) const {
    const Index line = std::lround(across) + aside;
    return is_row ? grid.at(line, k) : grid.at(k, line);
  }
  /// From `origin` to bin k, as a leak sees it.
  [[nodiscard]] double distance(Index k, double origin) const {
    return leak_distance((static_cast<double>(k) - origin) / static_cast<double>(length()));
  }
};

/// On an axis the picture's own edges leak too, from frequency 0. This is their power at a distance of 1.
double leak_of_edges(const Line& line) {
  if (std::abs(line.across) > 1.5) return 0;
  std::vector<double> leaks;
  for (Index k = 1; k < line.length(); ++k)
    leaks.push_back(line.at(line.spectrum.plain(), k) * std::pow(line.distance(k, 0), 2));
  return quantile(std::move(leaks), 0.25);
}

double fit_reach(const Line& line, const Notch& notch, double power, double floor) {
  if (!PowerSpectrum::resolves(line.length())) return 0;
  const auto length = static_cast<double>(line.length());
  const double edges = leak_of_edges(line);
  const auto scene_at = [&](Index k) {
    std::vector<double> levels;
    for (const Index aside : {-9, -7, -5, -3, 3, 5, 7, 9}) {
      for (const Index step : {-4, 0, 4})
        levels.push_back(line.at(line.spectrum.windowed(), k + step, aside));
    }
    const double from_edges = edges / std::pow(std::max(line.distance(k, 0), 1 / length), 2);
    // The median of a noise's powers is ln 2 of their mean.
    return std::max({floor, median(std::move(levels)) / std::numbers::ln2, from_edges});
  };
  // The median of what `measure` gives at bins between two distances from the peak, on either side.
  const auto typical = [&](double from, double to, const auto& measure) {
    constexpr int kSteps = 16;
    std::vector<double> values;
    for (int i = 0; i < kSteps; ++i) {
      const double bins = std::lerp(from, std::min(to, 0.5), (i + 0.5) / kSteps) * length;
      for (const double k : {line.along - bins, line.along + bins}) values.push_back(measure(std::lround(k)));
    }
    return median(std::move(values));
  };

  // The leak's power is `leak` / distance^2. That of a steady wave follows from its place between the bins.
  const double aside = pi * std::remainder(line.across, 1);
  const double in_line = aside == 0 ? 1 : std::sin(aside) / aside;
  double leak = power * std::pow(in_line * std::sin(pi * line.along) / (pi * length), 2);
  // A pattern that is stronger at one edge than at the other leaks more, which only a look can tell.
  const double near = 2 * notch.radius + 16 / length;
  const auto level_at = [&](Index k) { return line.at(line.spectrum.plain(), k); };
  if (typical(notch.radius, near, [&](Index k) { return level_at(k) / scene_at(k); }) > 2) {
    const double seen = typical(notch.radius, near, [&](Index k) {
      return (level_at(k) - scene_at(k)) * std::pow(line.distance(k, line.along), 2);
    });
    // More than this peak could leak belongs to something else.
    leak = std::max(leak, std::min(seen, 4 * power / std::pow(pi * length, 2)));
  }

  // The scene is measured over the arm, whose length is not known at first. A little more than the least
  // error asks for is cut, since a pattern is easier to see than a loss of grain.
  double reach = near;
  for (int round = 0; round < 2; ++round)
    reach = 1.2 * std::sqrt(leak / typical(notch.radius, std::max(reach, near), scene_at));
  return reach > notch.radius ? std::min(reach, kLongestReach) : 0;
}

}  // namespace

Notch fit_notch(const PowerSpectrum& spectrum, Spot peak, double floor, double crowding) {
  Notch notch{.fx = std::remainder(peak.x / static_cast<double>(spectrum.width()), 1),
              .fy = std::remainder(peak.y / static_cast<double>(spectrum.height()), 1)};
  const double power = std::max(spectrum.wave_power(peak), spectrum.plain().nearest(peak));
  notch.radius = fit_radius(spectrum, notch, power, floor, crowding);
  notch.reach_x = (1 + 1.5 * crowding) * fit_reach({spectrum, true, peak.x, peak.y}, notch, power, floor);
  notch.reach_y = (1 + 1.5 * crowding) * fit_reach({spectrum, false, peak.y, peak.x}, notch, power, floor);
  return notch;
}

}  // namespace bandwright::internal
