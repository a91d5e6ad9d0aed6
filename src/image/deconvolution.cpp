#include "image/deconvolution.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "core/fail.h"

namespace bandwright::internal {
namespace {

using Method = DeconvolutionOptions::Method;

constexpr auto kInvalid = ErrorCode::invalid_argument;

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

/// Gives the nearest taps of sum 1 that have none. Only clipping them would turn noise into a pedestal.
void remove_negatives(std::vector<double>& taps) {
  std::vector<double> falling = taps;
  std::ranges::sort(falling, std::greater{});
  long double excess = -1, cut = 0;
  for (std::size_t kept = 0; kept < falling.size() && (kept == 0 || falling[kept] > cut); ++kept) {
    excess += falling[kept];
    cut = excess / static_cast<long double>(kept + 1);
  }
  for (double& tap : taps) tap = std::max(static_cast<double>(tap - cut), 0.0);
}

}  // namespace

Deblur deconvolution_of(const std::vector<Index>& psf_shape, std::vector<double> psf,
                        const DeconvolutionOptions& options) {
  check_options(options);
  Taps taps = centred_taps(psf_shape, std::move(psf), "PSF");
  scale_to_sum_one(taps.values);
  if (options.method == Method::richardson_lucy && std::ranges::min(taps.values) < 0)
    remove_negatives(taps.values);
  return {std::move(taps), psf_shape.size() == 3, options};
}

}  // namespace bandwright::internal
