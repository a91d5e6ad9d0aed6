// Splits a stream of stereo into three ways, a buffer at a time, as a sound card's callback would.
//
// Usage: example_crossover_stream [DEVICE]
#include <bandwright/bandwright.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <numbers>
#include <vector>

namespace {

constexpr double kRate = 44100;
constexpr std::size_t kChannels = 2;
constexpr std::size_t kWays = 3;
constexpr std::size_t kTaps = 8191;
constexpr std::size_t kFrames = 300;  // Of a buffer. Any number will do, even a different one each time.

/// A tone in the middle of each way, in Hz.
constexpr std::array<double, kWays> kTones = {50, 400, 5000};

double tone(std::size_t way, std::size_t frame) {
  return 0.25 * std::sin(2 * std::numbers::pi * kTones[way] * static_cast<double>(frame) / kRate);
}

}  // namespace

int main(int count, char** arguments) try {
  const bandwright::Device device(count > 1 ? arguments[1] : "auto");
  bandwright::Convolver ways(
      device, bandwright::design_crossover({.rate = kRate, .splits = {120, 800}, .taps = kTaps}),
      {.channels = kChannels, .block = 256});
  const std::size_t delay = ways.latency() + (kTaps - 1) / 2;

  std::vector<float> in(kFrames * kChannels);
  std::vector<float> out(kFrames * kWays * kChannels);
  double squared_error = 0;
  for (std::size_t start = 0; start < 100 * kFrames; start += kFrames) {
    for (std::size_t i = 0; i < in.size(); ++i) {
      const std::size_t frame = start + i / kChannels;
      in[i] = static_cast<float>(tone(0, frame) + tone(1, frame) + tone(2, frame));
    }

    ways.process(bandwright::interleaved(in.data(), kChannels, kFrames),
                 bandwright::interleaved(out.data(), kWays * kChannels, kFrames));

    // Once the filters have filled, each way has its own tone. A frame is low left, low right, mid left, ...
    if (start < ways.latency() + kTaps) continue;
    for (std::size_t i = 0; i < out.size(); ++i) {
      const std::size_t way = i / kChannels % kWays;
      squared_error += std::pow(out[i] - tone(way, start + i / ways.outputs() - delay), 2);
    }
  }
  std::printf("On %s, the ways come %zu frames late, with a total squared error of %.1e\n",
              device.id().c_str(), delay, squared_error);
  return squared_error < 1e-6 ? 0 : 1;
} catch (const bandwright::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
