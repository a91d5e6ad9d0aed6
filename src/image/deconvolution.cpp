#include "image/deconvolution.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/fail.h"

namespace bandwright::internal {
namespace {

using Method = DeconvolutionOptions::Method;

constexpr auto kInvalid = ErrorCode::invalid_argument;
constexpr int kMostIterations = 100000;

void check_options(const DeconvolutionOptions& options) {
  if (options.method > Method::wiener) fail(kInvalid, "the method of deconvolution is unknown");
  if (options.iterations < 1 || options.iterations > kMostIterations)
    fail(kInvalid, "the iterations must be from 1 to {}, not {}", kMostIterations, options.iterations);
  if (!(options.balance > 0) || !std::isfinite(options.balance))
    fail(kInvalid, "the balance must be a number above 0, not {}", options.balance);
}

void scale_to_sum_one(std::vector<double>& taps) {
  // Taps that were meant to cancel, but were rounded to single precision, leave about this much.
  constexpr long double kRounding = 0x1p-22L;
  const long double sum = std::accumulate(taps.begin(), taps.end(), 0.0L);
  const long double size = std::transform_reduce(taps.begin(), taps.end(), 0.0L, std::plus{},
                                                 [](long double tap) { return std::abs(tap); });
  if (std::abs(sum) <= kRounding * size)
    fail(kInvalid, "the PSF's sum is 0, so it cannot be scaled to 1; give the picture of a point of light");
  for (double& tap : taps) tap = static_cast<double>(tap / sum);
}

}  // namespace

Deblur deconvolution_of(const std::vector<Index>& psf_shape, std::vector<double> psf,
                        const DeconvolutionOptions& options) {
  check_options(options);
  Taps taps = centred_taps(psf_shape, std::move(psf), "PSF");
  scale_to_sum_one(taps.values);
  if (options.method == Method::richardson_lucy) {
    for (double& tap : taps.values) tap = std::max(tap, 0.0);
    scale_to_sum_one(taps.values);
  }
  return {std::move(taps), psf_shape.size() == 3, options};
}

}  // namespace bandwright::internal
