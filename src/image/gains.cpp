#include "image/gains.h"

#include <algorithm>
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

Taps convolve(const Taps& a, const Taps& b) {
  Taps both{.height = a.height + b.height - 1,
            .width = a.width + b.width - 1,
            .centre_row = a.centre_row + b.centre_row,
            .centre_column = a.centre_column + b.centre_column};
  both.values.resize(both.height * both.width);
  for (Index tap = 0; tap < a.height * a.width; ++tap) {
    double* corner = &both.values[tap / a.width * both.width + tap % a.width];
    for (Index row = 0; row < b.height; ++row) {
      for (Index column = 0; column < b.width; ++column)
        corner[row * both.width + column] += a.values[tap] * b.values[row * b.width + column];
    }
  }
  return both;
}

}  // namespace

Gains band_gains(const Band& band) {
  check_cutoff(band.cutoff);
  if (band.kind == Band::Kind::bandpass || band.kind == Band::Kind::bandstop) check_cutoff(band.other_cutoff);
  if (band.options.shape > MaskShape::ideal) fail(ErrorCode::invalid_argument, "the mask's shape is unknown");
  if (band.options.order < 1 || band.options.order > kHighestOrder)
    fail(ErrorCode::invalid_argument, "the order must be from 1 to {}, not {}", kHighestOrder,
         band.options.order);
  return {.bands = {band}};
}

Gains blur_gains(double sigma) {
  if (!(sigma >= 0) || !std::isfinite(sigma))
    fail(ErrorCode::invalid_argument, "a blur's sigma must be 0 or more, not {}", sigma);
  return sigma > 0 ? Gains{.blurs = {sigma}} : Gains{};
}

Gains kernel_gains(Index height, Index width, std::vector<double> values) {
  if (height < 1 || width < 1) fail(ErrorCode::invalid_argument, "the kernel has no taps");
  const auto bad = std::ranges::find_if_not(values, [](double value) { return std::isfinite(value); });
  if (const Index tap = bad - values.begin(); bad != values.end()) {
    fail(ErrorCode::invalid_argument, "the kernel's tap in row {}, column {} is {}", tap / width, tap % width,
         *bad);
  }
  return {.kernel = Taps{height, width, height / 2, width / 2, std::move(values)}};
}

Gains operator*(Gains first, const Gains& second) {
  first.bands.insert(first.bands.end(), second.bands.begin(), second.bands.end());
  first.blurs.insert(first.blurs.end(), second.blurs.begin(), second.blurs.end());
  if (first.bands.size() > kMostBands)
    fail(ErrorCode::unsupported, "a mask has at most {} bands", kMostBands);
  if (second.kernel) first.kernel = first.kernel ? convolve(*first.kernel, *second.kernel) : second.kernel;
  return first;
}

double gain_of_mean(const Gains& gains) {
  for (const Band& band : gains.bands) {
    if (band.kind == Band::Kind::highpass || band.kind == Band::Kind::bandpass) return 0;
  }
  return gains.kernel ? std::accumulate(gains.kernel->values.begin(), gains.kernel->values.end(), 0.0) : 1;
}

}  // namespace bandwright::internal
