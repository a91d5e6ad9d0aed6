#include "image/psf_doubts.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>
#include <optional>
#include <span>

#include "image/quantile.h"

namespace bandwright::internal {
namespace {

double sum_of(std::span<const double> values) { return std::reduce(values.begin(), values.end()); }

struct Border {
  std::vector<double> all, corners;
};

/// An axis of under 3 pixels has no inside, and so no border.
Border border_of(const std::vector<Index>& shape, std::span<const double> light) {
  Border border;
  for (Index pixel = 0; pixel < std::ssize(light); ++pixel) {
    bool at_an_end = false, at_all_ends = true;
    Index rest = pixel;
    for (auto length = shape.rbegin(); length != shape.rend(); rest /= *length++) {
      if (*length < 3) continue;
      const bool is_end = rest % *length == 0 || rest % *length == *length - 1;
      at_an_end |= is_end;
      at_all_ends &= is_end;
    }
    if (at_an_end) border.all.push_back(light[pixel]);
    if (at_an_end && at_all_ends) border.corners.push_back(light[pixel]);
  }
  return border;
}

/// The median of the border, if that looks like a background that holds much of the light.
std::optional<double> background_of(const std::vector<Index>& shape, std::span<const double> light) {
  constexpr double kLargeShare = 0.25, kFarBelowPeak = 0.5, kLevel = 0.75;
  constexpr std::size_t kFewestPixels = 8;
  auto [all, corners] = border_of(shape, light);
  if (all.size() < kFewestPixels) return std::nullopt;
  const double level = median(std::move(all));
  // A box is as bright at its border as at its peak, and a tightly cropped spot still falls to its corners.
  const bool is_background = level < kFarBelowPeak * std::ranges::max(light) &&
                             sum_of(corners) > kLevel * level * static_cast<double>(corners.size());
  if (!is_background || level * static_cast<double>(light.size()) < kLargeShare) return std::nullopt;
  return level;
}

/// From index size / 2 to the centre of the light, if nearly all of that lies to one side along the axis.
std::optional<double> offset_along(Index axis, const std::vector<Index>& shape,
                                   std::span<const double> light) {
  constexpr double kNearlyAll = 0.98;
  const Index length = shape[axis];
  const Index step = std::accumulate(shape.begin() + axis + 1, shape.end(), Index{1}, std::multiplies());
  double before = 0, after = 0, centre = 0;
  for (Index pixel = 0; pixel < std::ssize(light); ++pixel) {
    const Index offset = pixel / step % length - length / 2;
    if (offset != 0) (offset < 0 ? before : after) += light[pixel];
    centre += static_cast<double>(offset) * light[pixel];
  }
  return std::max(before, after) > kNearlyAll ? std::optional(centre) : std::nullopt;
}

}  // namespace

std::vector<std::string> doubts_about(std::string_view name, const std::vector<Index>& shape,
                                      const std::vector<double>& values,
                                      DeconvolutionOptions::Method method) {
  // Scaling to sum 1 turns a PSF over that has only negative values.
  const double sum = sum_of(values);
  std::vector<double> light = values;
  for (double& value : light) value /= sum;

  std::vector<std::string> doubts;
  if (method == DeconvolutionOptions::Method::richardson_lucy && std::ranges::min(light) < 0) {
    doubts.push_back(
        fmt::format("{}: has negative values, so Richardson-Lucy uses the nearest PSF that has none and the "
                    "same sum; crop it tightly to leave out noise",
                    name));
  }
  if (const auto level = background_of(shape, light)) {
    doubts.push_back(
        fmt::format("{}: seems to have a background of {:.4g}, which makes {:.0f}% of its sum; subtract "
                    "that, and crop it tightly",
                    name, *level * sum, std::min(100.0, 100 * *level * static_cast<double>(light.size()))));
  }
  const Index rank = std::ssize(shape);
  for (Index axis = 0; axis < rank; ++axis) {
    const auto offset = offset_along(axis, shape, light);
    if (!offset) continue;
    doubts.push_back(
        fmt::format("{}: its light lies {:+.1f} pixels along {} from index {}, so the result is shifted, and "
                    "has a border that was never seen; crop it around its centre",
                    name, *offset, "xyz"[rank - 1 - axis], shape[axis] / 2));
  }
  return doubts;
}

}  // namespace bandwright::internal
