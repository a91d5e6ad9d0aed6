#include "files/image/whole_resolution.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bandwright::internal {
namespace {

using Unit = Resolution::Unit;

constexpr double kCentimetresPerInch = 2.54;
constexpr double kTolerance = 0.01;

std::optional<WholeResolution> rounded(const Resolution& resolution, double scale, int unit, double largest,
                                       double tolerance = kTolerance) {
  const double x = resolution.x * scale, y = resolution.y * scale;
  const auto fits = [&](double value) {
    return std::round(value) >= 1 && std::round(value) <= largest &&
           std::abs(std::round(value) - value) <= tolerance * value;
  };
  if (!fits(x) || !fits(y)) return std::nullopt;
  return WholeResolution{std::llround(x), std::llround(y), unit};
}

std::optional<WholeResolution> ratio_of(const Resolution& resolution, double largest) {
  if (const auto exact = rounded(resolution, 1, 0, largest, 0)) return exact;
  const auto ratio = rounded(resolution, 60'000 / std::max(resolution.x, resolution.y), 0, largest);
  if (!ratio) return std::nullopt;
  const Index common = std::gcd(ratio->x, ratio->y);
  return WholeResolution{ratio->x / common, ratio->y / common};
}

}  // namespace

std::optional<WholeResolution> png_resolution(const Resolution& resolution) {
  constexpr double kLargest = 0x7FFF'FFFF;
  constexpr int kMetre = 1;
  if (resolution.unit == Unit::none) return ratio_of(resolution, kLargest);
  return rounded(resolution, resolution.unit == Unit::inch ? 100 / kCentimetresPerInch : 100, kMetre,
                 kLargest);
}

std::optional<WholeResolution> jpeg_resolution(const Resolution& resolution) {
  constexpr double kLargest = 0xFFFF;
  constexpr int kInch = 1, kCentimetre = 2;
  if (resolution.unit == Unit::none) return ratio_of(resolution, kLargest);
  const double to_centimetres = resolution.unit == Unit::inch ? 1 / kCentimetresPerInch : 1;
  if (resolution.unit == Unit::centimetre) {
    if (const auto exact = rounded(resolution, 1, kCentimetre, kLargest, 0)) return exact;
  }
  // Steps of a dot per inch are the finer, and those per centimetre reach further.
  if (const auto inches = rounded(resolution, to_centimetres * kCentimetresPerInch, kInch, kLargest))
    return inches;
  return rounded(resolution, to_centimetres, kCentimetre, kLargest);
}

}  // namespace bandwright::internal
