#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "bandwright/fir.h"
#include "measurement.h"

namespace bandwright::bench {

/// Two channels of noise, each through the same filters of noise: the same numbers in every program.
class ConvolutionJob {
 public:
  static constexpr int kChannels = 2;

  using Result = std::function<double(int filter, int channel, std::int64_t frame)>;

  enum class Samples : bool { floats, of_16_bits };

  /// From FRAMES FILTERS TAPS.
  explicit ConvolutionJob(Arguments arguments, Samples samples = Samples::floats);

  static std::size_t output_of(int filter, int channel) { return filter * kChannels + channel; }
  [[nodiscard]] FirMatrix matrix() const;

  [[nodiscard]] std::int64_t frames() const { return frames_; }
  [[nodiscard]] int filters() const { return filters_; }
  /// Of each filter.
  [[nodiscard]] int length() const { return length_; }
  /// One channel after the other.
  [[nodiscard]] std::span<const float> input() const { return input_; }
  [[nodiscard]] std::span<const float> taps(int filter) const {
    return std::span(taps_).subspan(std::int64_t{filter} * length_, length_);
  }

  /// Against direct convolution in double, in every output: at the first frames, the last, and
  /// hundreds between.
  [[nodiscard]] double relative_error(const Result& result) const;

 private:
  struct Sample {
    int filter;
    int channel;
    std::int64_t frame;
    double value;
  };

  [[nodiscard]] double convolve_directly(int filter, int channel, std::int64_t frame) const;

  std::int64_t frames_;
  int filters_;
  int length_;
  std::vector<float> input_;
  std::vector<float> taps_;
  std::vector<Sample> expected_;
};

}  // namespace bandwright::bench
