#include "image/gains.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "core/fail.h"

namespace bandwright::internal {
namespace {

constexpr int kHighestOrder = 1000;
constexpr std::size_t kMostBands = 16;

void check_cutoff(double cutoff) {
  if (!(cutoff > 0) || !std::isfinite(cutoff))
    fail(ErrorCode::invalid_argument, "a cutoff must be a frequency above 0, not {}", cutoff);
}

}  // namespace

Gains band_gains(const Band& band) {
  check_cutoff(band.cutoff);
  if (band.kind == Band::Kind::bandpass || band.kind == Band::Kind::bandstop) check_cutoff(band.other_cutoff);
  if (band.options.shape > MaskShape::ideal) fail(ErrorCode::invalid_argument, "the mask's shape is unknown");
  if (band.options.order < 1 || band.options.order > kHighestOrder)
    fail(ErrorCode::invalid_argument, "the order must be from 1 to {}, not {}", kHighestOrder,
         band.options.order);
  if (!(band.options.pixel_aspect > 0) || !std::isfinite(band.options.pixel_aspect))
    fail(ErrorCode::invalid_argument, "a pixel's aspect must be above 0, not {}", band.options.pixel_aspect);
  return {.bands = {band}};
}

Gains blur_gains(double sigma) {
  if (!(sigma >= 0) || !std::isfinite(sigma))
    fail(ErrorCode::invalid_argument, "a blur's sigma must be 0 or more, not {}", sigma);
  return sigma > 0 ? Gains{.blurs = {sigma}} : Gains{};
}

Gains kernel_gains(const std::vector<Index>& shape, std::vector<double> values) {
  return {.kernel = centred_taps(shape, std::move(values), "kernel")};
}

Gains notch_gains(const Notch& notch) {
  check_notch(notch);
  return {.notches = {notch}};
}

Gains drawn_gains(DrawnGains drawn) {
  check_drawn(drawn);
  return {.drawn = {std::make_shared<const DrawnGains>(std::move(drawn))}};
}

Gains operator*(Gains first, const Gains& second) {
  first.bands.insert(first.bands.end(), second.bands.begin(), second.bands.end());
  first.blurs.insert(first.blurs.end(), second.blurs.begin(), second.blurs.end());
  first.notches.insert(first.notches.end(), second.notches.begin(), second.notches.end());
  first.drawn.insert(first.drawn.end(), second.drawn.begin(), second.drawn.end());
  if (first.bands.size() > kMostBands)
    fail(ErrorCode::unsupported, "a mask has at most {} bands", kMostBands);
  if (second.kernel) first.kernel = first.kernel ? convolve(*first.kernel, *second.kernel) : second.kernel;
  return first;
}

double gain_of_mean(const Gains& gains) {
  for (const Band& band : gains.bands) {
    if (band.kind == Band::Kind::highpass || band.kind == Band::Kind::bandpass) return 0;
  }
  return grid_gain_of_mean(gains.drawn) *
         (gains.kernel ? std::accumulate(gains.kernel->values.begin(), gains.kernel->values.end(), 0.0) : 1);
}

}  // namespace bandwright::internal
