#include "calibration.h"

#include <cmath>

#include "core/fail.h"

namespace bandwright::cli {
namespace {

using namespace internal;

std::optional<int> default_dots_per_inch(const Spacing& spacing) {
  constexpr double kInch = 25400;
  // PNG rounds them to whole pixels a metre.
  constexpr double kTolerance = 1e-3;
  if (!spacing.x) return std::nullopt;
  for (const int dots : kDefaultDotsPerInch) {
    const auto matches = [&](double step) { return std::abs(step * dots / kInch - 1) < kTolerance; };
    if (matches(*spacing.x) && matches(spacing.y.value_or(*spacing.x))) return dots;
  }
  return std::nullopt;
}

}  // namespace

Spacing calibration_of(const ImageInfo& info) {
  const Spacing& spacing = info.spacing;
  if (!spacing.x || default_dots_per_inch(spacing))
    return {.z = spacing.z, .z_in_pixels = spacing.z_in_pixels};
  return {spacing.x, spacing.y.value_or(*spacing.x), spacing.z, spacing.z_in_pixels};
}

double pixel_width_for(std::string_view value, const std::string& name, const ImageInfo& info) {
  if (const std::optional<double> width = calibration_of(info).x) return *width;
  const std::optional<int> dots = default_dots_per_inch(info.spacing);
  fail(
      ErrorCode::invalid_argument,
      "{}: has no calibration{}, which '{}' needs; divide that by a pixel's width, and write the result like "
      "8px",
      name, dots ? fmt::format(" ({} dpi is only a default)", *dots) : "", value);
}

double in_pixels(const Length& length, const std::string& name, const ImageInfo& info) {
  return length.is_calibrated ? length.amount / pixel_width_for(length.text, name, info) : length.amount;
}

}  // namespace bandwright::cli
