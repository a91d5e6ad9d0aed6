// Times the callback of live mode, paced as a card would pace it: live_bench SECONDS BLOCK TAPS CHANNELS
//
// Each channel has an input and a filter of its own, and goes from floats to 32-bit integers, as between
// cards.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <random>
#include <thread>
#include <vector>

#include "audio/staged/stages.h"
#include "core/fail.h"
#include "core/stopwatch.h"
#include "live/relay.h"
#include "measurement.h"
#include "run/registry.h"

namespace bandwright::bench {
namespace {

using namespace internal;

constexpr int kRate = 48000;

template <class T>
std::vector<T> noise(Index count, double peak, unsigned seed) {
  std::mt19937 random(seed);
  std::uniform_real_distribution<double> uniform(-peak, peak);
  std::vector<T> samples(count);
  std::ranges::generate(samples, [&] { return static_cast<T>(uniform(random)); });
  return samples;
}

FirMatrix filters_of(std::size_t channels, Index taps) {
  FirMatrix matrix{.inputs = channels, .outputs = channels};
  for (std::size_t channel = 0; channel < channels; ++channel) {
    matrix.filters.push_back(noise<double>(taps, 0.25 / std::sqrt(taps), channel + 2));
    matrix.paths.push_back({.input = channel, .output = channel, .filter = channel});
  }
  return matrix;
}

/// Against direct convolution in double, at a thousand samples.
double relative_error(const FirMatrix& matrix, const std::vector<float>& input,
                      const std::vector<std::int32_t>& output) {
  const std::size_t channels = matrix.inputs;
  std::mt19937_64 random(1);
  double error = 0, energy = 0;
  for (int i = 0; i < 1000; ++i) {
    const std::size_t sample = random() % output.size();
    const Fir& taps = matrix.filters[sample % channels];
    double expected = 0;
    for (std::size_t k = 0; k < taps.size() && k * channels <= sample; ++k)
      expected += taps[k] * input[sample - k * channels];
    error += std::pow(std::ldexp(output[sample], -31) - expected, 2);
    energy += expected * expected;
  }
  return std::sqrt(error / energy);
}

void benchmark(Arguments arguments) {
  if (arguments.size() != 4)
    fail(ErrorCode::invalid_argument, "usage: live_bench SECONDS BLOCK TAPS CHANNELS");
  const Index block = parse_count(arguments[1]);
  if (block > kLongestStagedBlock)
    fail(ErrorCode::invalid_argument, "the longest block is {}", kLongestStagedBlock);
  const Index channels = parse_count(arguments[3]);
  const FirMatrix matrix = filters_of(channels, parse_count(arguments[2]));
  const std::shared_ptr<Device> cpu = open_device("cpu").device;
  LiveChain chain(*cpu, {{matrix}}, {.output = {.format = SampleFormat::s32}, .block = block});
  Relay relay(chain, {.rate = kRate, .records = true, .plays = true});

  std::vector<double> times(divide_up(parse_count(arguments[0]) * kRate, block));
  const std::vector<float> input = noise<float>(std::ssize(times) * block * channels, 1, 1);
  std::vector<std::int32_t> output(input.size());
  const auto start = std::chrono::steady_clock::now();
  for (Index call = 0; call < std::ssize(times); ++call) {
    std::this_thread::sleep_until(start + std::chrono::microseconds(call * block * 1'000'000 / kRate));
    const Stopwatch stopwatch;
    relay.exchange({.recorded = reinterpret_cast<const std::byte*>(&input[call * block * channels]),
                    .to_play = reinterpret_cast<std::byte*>(&output[call * block * channels])});
    times[call] = stopwatch.milliseconds();
  }

  const double error = relative_error(matrix, input, output);
  const std::string& name = cpu->info().name;
  std::ranges::sort(times);
  print({name, "mean", std::reduce(times.begin(), times.end()) / static_cast<double>(times.size()), error});
  print({name, "99.9th percentile", times[divide_up(std::ssize(times) * 999, 1000) - 1], error});
  print({name, "worst", times.back(), error});
}

}  // namespace
}  // namespace bandwright::bench

int main(int argc, char** argv) {
  return bandwright::bench::run_benchmark(argc, argv, bandwright::bench::benchmark);
}
