#include "convolution_job.h"

#include <algorithm>
#include <cmath>
#include <random>

namespace bandwright::bench {
namespace {

std::vector<float> noise(std::int64_t count, float peak, unsigned seed) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<float> uniform(-peak, peak);
  std::vector<float> samples(count);
  std::ranges::generate(samples, [&] { return uniform(random); });
  return samples;
}

std::vector<std::int64_t> frames_to_check(std::int64_t frames) {
  std::vector<std::int64_t> checked;
  for (std::int64_t inward = 0; inward < std::min<std::int64_t>(frames, 64); ++inward)
    checked.insert(checked.end(), {inward, frames - 1 - inward});
  std::mt19937 random(3);
  std::uniform_int_distribution<std::int64_t> anywhere(0, frames - 1);
  for (int i = 0; i < 1000; ++i) checked.push_back(anywhere(random));
  return checked;
}

}  // namespace

ConvolutionJob::ConvolutionJob(std::int64_t frames)
    : frames_(frames), input_(noise(kChannels * frames, 1, 1)), taps_(noise(kFilters * kTaps, 0.01f, 2)) {}

double ConvolutionJob::convolve_directly(int filter, int channel, std::int64_t frame) const {
  const std::span<const float> x = input().subspan(channel * frames_, frames_), h = taps(filter);
  double sum = 0;
  for (std::int64_t k = 0; k < kTaps && k <= frame; ++k) sum += double{h[k]} * x[frame - k];
  return sum;
}

double ConvolutionJob::relative_error(const Result& result) const {
  double error = 0, energy = 0;
  for (const std::int64_t frame : frames_to_check(frames_))
    for (int filter = 0; filter < kFilters; ++filter)
      for (int channel = 0; channel < kChannels; ++channel) {
        const double expected = convolve_directly(filter, channel, frame);
        error += std::pow(result(filter, channel, frame) - expected, 2);
        energy += expected * expected;
      }
  return std::sqrt(error / energy);
}

}  // namespace bandwright::bench
