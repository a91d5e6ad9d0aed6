#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace bandwright::bench {

/// Two channels of noise, each through four filters of noise: the same numbers in every program.
class ConvolutionJob {
 public:
  static constexpr int kChannels = 2;
  static constexpr int kFilters = 4;
  static constexpr int kTaps = 8192;

  using Result = std::function<float(int filter, int channel, std::int64_t frame)>;

  explicit ConvolutionJob(std::int64_t frames);

  [[nodiscard]] std::int64_t frames() const { return frames_; }
  /// One channel after the other.
  [[nodiscard]] std::span<const float> input() const { return input_; }
  [[nodiscard]] std::span<const float> taps(int filter) const {
    return std::span(taps_).subspan(filter * kTaps, kTaps);
  }

  /// Against direct convolution in double, in every output: at the first frames, the last, and a
  /// thousand between.
  [[nodiscard]] double relative_error(const Result& result) const;

 private:
  [[nodiscard]] double convolve_directly(int filter, int channel, std::int64_t frame) const;

  std::int64_t frames_;
  std::vector<float> input_;
  std::vector<float> taps_;
};

}  // namespace bandwright::bench
