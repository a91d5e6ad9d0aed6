#include "image/periodic/grid_gains.h"

#include <algorithm>
#include <cmath>

#include "core/fail.h"

namespace bandwright::internal {
namespace {

constexpr auto kInvalid = ErrorCode::invalid_argument;

void multiply(const DrawnGains& drawn, std::vector<double>& gains) {
  const auto at = [&](Index row, Index column) { return drawn.values[drawn.index_of(row, column)]; };
  const Index columns = drawn.width / 2 + 1;
  for (Index row = 0; row < drawn.height; ++row) {
    for (Index column = 0; column < columns; ++column)
      gains[row * columns + column] *= std::min(at(row, column), at(-row, -column));
  }
}

}  // namespace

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
  for (const Notch& notch : notches) cut_notch(notch, height, width, gains);
  for (const auto& mask : drawn) multiply(*mask, gains);
  return gains;
}

double grid_gain_of_mean(std::span<const std::shared_ptr<const DrawnGains>> drawn) {
  double gain = 1;
  for (const auto& mask : drawn) gain *= mask->values[mask->index_of(0, 0)];
  return gain;
}

}  // namespace bandwright::internal
