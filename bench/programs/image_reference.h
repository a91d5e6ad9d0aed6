// Checks an ImageJob's pixels by direct sums in double, on the host or on a GPU.
//
// The low-pass is a convolution whose taps fall off with the square of the distance. Leaving out those
// beyond kReach moves a pixel of noise by less than a thousandth of a level.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "image_job.h"
#include "noise_bits.h"

namespace bandwright::bench {

constexpr int kReach = 64;
constexpr double kTie = 0.001;  ///< A result this close to half a level may round either way.

/// One quadrant, of kReach + 1 rows and columns.
const std::vector<double>& lowpass_taps();

/// Compares `samples` pixels, one from each of as many equal stretches of the output.
struct PixelCheck {
  /// An error's relative size is the root of the first sum over the second.
  struct Energies {
    double error = 0;  ///< Of what rounding does not explain.
    double signal = 0;
  };

  ImageJob job;
  std::size_t samples;
  const std::uint8_t* input;
  const std::uint8_t* output;
  const double* taps;

  ON_HOST_AND_DEVICE void add_sample(std::size_t sample, Energies& sums) const {
    const std::size_t first = sample * job.pixels() / samples, end = (sample + 1) * job.pixels() / samples;
    const std::size_t pixel = first + (noise_bits(sample) >> 32) % (end - first);
    const std::size_t within = pixel % (job.pixels() / job.planes);
    const std::uint8_t* const plane = input + (pixel - within);
    const int y = static_cast<int>(within / job.width), x = static_cast<int>(within % job.width);

    const double sum = job.kind == ImageJob::Kind::sobel ? sobel(plane, y, x) : lowpass(plane, y, x);
    const double exact = fmin(fmax(sum, 0.0), 255.0);
    const double error = fmax(fabs(output[pixel] - exact) - 0.5 - kTie, 0.0);
    sums.error += error * error;
    sums.signal += exact * exact;
  }

 private:
  [[nodiscard]] ON_HOST_AND_DEVICE std::size_t inside(int index, int length) const {
    if (index >= 0 && index < length) return index;
    if (job.kind == ImageJob::Kind::sobel) return index < 0 ? 0 : length - 1;
    const int period = job.kind == ImageJob::Kind::wrap ? length : 2 * length;
    const int wrapped = (index % period + period) % period;
    return wrapped < length ? wrapped : period - 1 - wrapped;
  }

  [[nodiscard]] ON_HOST_AND_DEVICE double lowpass(const std::uint8_t* plane, int y, int x) const {
    double sum = 0;
    for (int down = -kReach; down <= kReach; ++down) {
      const std::uint8_t* const row = plane + inside(y + down, job.height) * job.width;
      const double* const row_taps = taps + abs(down) * (kReach + 1);
      for (int right = -kReach; right <= kReach; ++right)
        sum += row_taps[abs(right)] * row[inside(x + right, job.width)];
    }
    return sum;
  }

  [[nodiscard]] ON_HOST_AND_DEVICE double sobel(const std::uint8_t* plane, int y, int x) const {
    int along_x = 0, along_y = 0;
    for (int down = -1; down <= 1; ++down) {
      for (int right = -1; right <= 1; ++right) {
        const int value = plane[inside(y + down, job.height) * job.width + inside(x + right, job.width)];
        along_x += right * (2 - abs(down)) * value;
        along_y += down * (2 - abs(right)) * value;
      }
    }
    return abs(along_x) + abs(along_y);
  }
};

/// Over some thousands of pixels in host memory.
double relative_error(const ImageJob& job, std::span<const std::uint8_t> input,
                      std::span<const std::uint8_t> output);

}  // namespace bandwright::bench
