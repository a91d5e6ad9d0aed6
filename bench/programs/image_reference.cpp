#include "image_reference.h"

#include <algorithm>
#include <numbers>

namespace bandwright::bench {
namespace {

// Gains are sampled this finely, so that the taps repeat only far beyond their reach.
constexpr int kPeriod = 512;
constexpr int kBins = kPeriod / 2 + 1;
constexpr std::size_t kHostSamples = 4096;

// Each row is half of an even spectrum, and becomes a column of the first values of its inverse DFT.
std::vector<double> invert_and_transpose(const std::vector<double>& rows) {
  const std::size_t count = rows.size() / kBins;
  std::vector<double> columns((kReach + 1) * count);
  for (int n = 0; n <= kReach; ++n) {
    for (int k = 0; k < kBins; ++k) {
      const int images = k == 0 || k == kBins - 1 ? 1 : 2;
      const double weight = images * std::cos(2 * std::numbers::pi * k * n / kPeriod) / kPeriod;
      for (std::size_t row = 0; row < count; ++row)
        columns[n * count + row] += weight * rows[row * kBins + k];
    }
  }
  return columns;
}

std::vector<double> lowpass_gains() {
  std::vector<double> gains;
  for (int v = 0; v < kBins; ++v) {
    for (int u = 0; u < kBins; ++u)
      gains.push_back(1 / (1 + std::pow(std::hypot(u, v) / kPeriod / ImageJob::kCutoff, 4)));
  }
  return gains;
}

}  // namespace

const std::vector<double>& lowpass_taps() {
  static const std::vector<double> taps = invert_and_transpose(invert_and_transpose(lowpass_gains()));
  return taps;
}

double relative_error(const ImageJob& job, std::span<const std::uint8_t> input,
                      std::span<const std::uint8_t> output) {
  const PixelCheck check{job, std::min(job.pixels(), kHostSamples), input.data(), output.data(),
                         lowpass_taps().data()};
  PixelCheck::Energies sums;
  for (std::size_t sample = 0; sample < check.samples; ++sample) check.add_sample(sample, sums);
  return std::sqrt(sums.error / sums.signal);
}

}  // namespace bandwright::bench
