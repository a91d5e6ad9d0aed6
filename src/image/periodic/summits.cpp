#include "image/periodic/summits.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "image/periodic/surroundings.h"
#include "image/quantile.h"

namespace bandwright::internal {
namespace {

bool is_summit(const PowerGrid& grid, Index row, Index column) {
  for (Index y = row - 1; y <= row + 1; ++y) {
    for (Index x = column - 1; x <= column + 1; ++x) {
      if (grid.at(y, x) > grid.at(row, column)) return false;
    }
  }
  return true;
}

}  // namespace

std::vector<Spot> summits(const PowerSpectrum& spectrum, double floor) {
  constexpr Index kTile = 32;
  const PowerGrid& grid = spectrum.windowed();
  const Index columns = spectrum.width() / 2 + 1;
  std::vector<Spot> places;
  for (Index top = 0; top < spectrum.height(); top += kTile) {
    for (Index left = 0; left < columns; left += kTile) {
      const auto for_each_bin = [&](Index step, const auto& visit) {
        for (Index row = top; row < std::min(top + kTile, spectrum.height()); row += step) {
          for (Index column = left; column < std::min(left + kTile, columns); column += step)
            visit(row, column, grid.half()[row * columns + column]);
        }
      };
      std::vector<double> levels;
      for_each_bin(3, [&](Index, Index, double power) { levels.push_back(power); });
      const double least = 10 * std::max(floor, median(std::move(levels)));
      for_each_bin(1, [&](Index row, Index column, double power) {
        if (power > least && is_summit(grid, row, column))
          places.push_back({static_cast<double>(column), static_cast<double>(row)});
      });
    }
  }
  std::ranges::stable_sort(places, std::greater{}, [&](Spot place) { return grid.nearest(place); });
  return places;
}

std::optional<Spot> summit_near(const PowerSpectrum& spectrum, Spot place, double floor) {
  constexpr double kLeastStrength = 16;
  const auto slack_of = [](Index length) { return std::max<Index>(2, length / 500); };
  const auto distance_to = [&](Spot bin) { return std::hypot(bin.x - place.x, bin.y - place.y); };
  const Index down = slack_of(spectrum.height());
  const Index across = slack_of(spectrum.width());
  std::optional<Spot> nearest;
  for (Index row = std::lround(place.y) - down; row <= std::lround(place.y) + down; ++row) {
    for (Index column = std::lround(place.x) - across; column <= std::lround(place.x) + across; ++column) {
      const Spot bin{static_cast<double>(column), static_cast<double>(row)};
      if (nearest && distance_to(bin) >= distance_to(*nearest)) continue;
      if (!is_summit(spectrum.windowed(), row, column)) continue;
      const Surroundings around(spectrum, spectrum.windowed(), bin, floor);
      if (around.cycles() >= kFewestCycles && around.over_background() > kLeastStrength) nearest = bin;
    }
  }
  return nearest;
}

}  // namespace bandwright::internal
