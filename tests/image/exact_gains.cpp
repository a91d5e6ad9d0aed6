#include "image/exact_gains.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace bandwright::internal::testing {
namespace {

// A cutoff such as 0.1 stands for the fraction, which its double misses by a rounding.
constexpr long double kOnTheCircle = 1e-14L;

long double squared_frequency(Index bin, Index period, double spacing) {
  const long double frequency = static_cast<long double>(std::min(bin, period - bin)) / period / spacing;
  return frequency * frequency;
}

long double low(long double squared, long double cutoff, const MaskOptions& options) {
  const long double ratio = squared / (cutoff * cutoff);
  switch (options.shape) {
    case MaskShape::butterworth: return 1 / (1 + std::pow(ratio, options.order));
    case MaskShape::gaussian: return std::exp2(-ratio);
    default: return ratio < 1 - kOnTheCircle ? 1 : 0;
  }
}

long double gain_of(const Band& band, long double squared) {
  if (band.kind == Band::Kind::lowpass) return low(squared, band.cutoff, band.options);
  if (band.kind == Band::Kind::highpass) return 1 - low(squared, band.cutoff, band.options);
  const auto [lower, higher] = std::minmax(band.cutoff, band.other_cutoff);
  const long double between = (1 - low(squared, lower, band.options)) * low(squared, higher, band.options);
  return band.kind == Band::Kind::bandpass ? between : 1 - between;
}

std::vector<long double> blur_gains_along(Index period, const std::vector<double>& sigmas,
                                          double spacing = 1) {
  std::vector<long double> gains(period, 1);
  for (const double sigma : sigmas) {
    const std::vector<long double> taps = gaussian_taps(sigma / spacing);
    std::vector<Exact> line(period);
    for (Index i = 0; i < std::ssize(taps); ++i)
      line[wrap_around(i - std::ssize(taps) / 2, period)] += taps[i];
    ExactDft(period, period)(line);
    for (Index bin = 0; bin < period; ++bin) gains[bin] *= line[bin].real();
  }
  return gains;
}

}  // namespace

std::vector<long double> gaussian_taps(double sigma) {
  const auto reach = static_cast<Index>(9.5 * sigma);
  std::vector<long double> taps;
  for (Index n = -reach; n <= reach; ++n) taps.push_back(std::exp(-0.5L * n * n / sigma / sigma));
  const long double sum = std::accumulate(taps.begin(), taps.end(), 0.0L);
  for (long double& tap : taps) tap /= sum;
  return taps;
}

ExactGains::ExactGains(Gains gains, Periods periods, DeepBin deep)
    : gains_(std::move(gains)),
      periods_(periods),
      deep_(deep),
      blurs_{blur_gains_along(periods[0], gains_.blurs), blur_gains_along(periods[1], gains_.blurs),
             blur_gains_along(deep.period, gains_.blurs, deep.spacing)},
      vertical_dft_(periods[0], periods[0]) {}

std::vector<Exact> ExactGains::column(Index u) {
  std::vector<Exact> gains = gains_.kernel ? kernel_column(u) : std::vector<Exact>(periods_[0], 1);
  for (Index v = 0; v < periods_[0]; ++v)
    gains[v] = gains_.inversion ? inverted(gains[v], v, u) : gains[v] * real_gain(v, u);
  return gains;
}

long double ExactGains::real_gain(Index v, Index u) const {
  long double gain = blurs_[0][v] * blurs_[1][u] * blurs_[2][deep_.bin];
  for (const Band& band : gains_.bands) {
    gain *= gain_of(band, squared_frequency(v, periods_[0], band.options.pixel_aspect) +
                              squared_frequency(u, periods_[1], 1) +
                              squared_frequency(deep_.bin, deep_.period, deep_.spacing));
  }
  for (const auto& drawn : gains_.drawn) {
    const auto at = [&](Index sign) {
      return drawn->values[wrap_around(drawn->height / 2 + sign * v, drawn->height) * drawn->width +
                           wrap_around(drawn->width / 2 + sign * u, drawn->width)];
    };
    gain *= std::min(at(1), at(-1));
  }
  return gain;
}

Exact ExactGains::inverted(Exact gain, Index v, Index u) const {
  const long double laplacian =
      6 - 2 * (turn(v, periods_[0]) + turn(u, periods_[1]) + turn(deep_.bin, deep_.period)).real();
  return std::conj(gain) / (std::norm(gain) + gains_.inversion->balance * laplacian * laplacian);
}

std::vector<Exact> ExactGains::kernel_column(Index u) {
  const Taps& taps = *gains_.kernel;
  std::vector<Exact> line(periods_[0]);
  for (Index k = 0; k < taps.depth; ++k) {
    for (Index i = 0; i < taps.width; ++i) {
      const Exact shift = times(turn(u * (i - taps.centre_column), periods_[1]),
                                turn(deep_.bin * (k - taps.centre_plane), deep_.period));
      for (Index j = 0; j < taps.height; ++j) {
        const long double tap = taps.values[(k * taps.height + j) * taps.width + i];
        line[wrap_around(j - taps.centre_row, periods_[0])] += tap * shift;
      }
    }
  }
  vertical_dft_(line);
  return line;
}

double largest_gain(const Gains& gains) {
  constexpr Index kPeriod = 32;
  const Index depth = gains.kernel ? gains.kernel->depth : 1;
  long double largest = 0;
  for (Index w = 0; w < depth; ++w) {
    ExactGains grid(gains, {kPeriod, kPeriod}, {w, depth});
    for (Index u = 0; u <= kPeriod / 2; ++u) {
      for (const Exact gain : grid.column(u)) largest = std::max(largest, std::norm(gain));
    }
  }
  return std::sqrt(static_cast<double>(largest));
}

}  // namespace bandwright::internal::testing
