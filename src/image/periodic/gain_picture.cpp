#include "image/periodic/gain_picture.h"

#include <algorithm>
#include <cmath>
#include <complex>

#include "image/image_program.h"
#include "image/spectrum.h"
#include "run/registry.h"

namespace bandwright::internal {
namespace {

using Half = std::vector<std::complex<double>>;

Half half_spectrum_of(const Gains& gains, Index height, Index width, int threads) {
  const std::shared_ptr<Device> cpu = open_device("cpu", {.threads = threads}).device;
  const PixelLayout layout{PixelType::f64, {width, 1}};
  const ImageProblem problem{.operation = gains,
                             .options = {.edge = Edge::wrap},
                             .lengths = {height, width},
                             .input = layout,
                             .output = layout,
                             .in_place = true};
  const ImageProgram filter(*cpu, schedule_image(problem, cpu->limits()));
  const FftProgram transform(
      *cpu,
      schedule_fft(transform_for({.height = height, .width = width}, Precision::float64), cpu->limits()));

  std::vector<double> impulse(height * width);
  impulse[0] = 1;
  Half half(height * (width / 2 + 1));
  const Allocation scratch = cpu->allocate(std::max(filter.scratch_bytes(), transform.scratch_bytes()));
  const std::unique_ptr<Queue> queue = cpu->make_queue({});
  filter.run(*queue, host_memory(impulse.data()), host_memory(impulse.data()), {scratch.get()});
  transform.run(*queue, {host_memory(impulse.data())}, {host_memory(half.data())}, {scratch.get()});
  queue->wait();
  return half;
}

}  // namespace

std::optional<DrawnGains> gain_picture(const Gains& gains, Index height, Index width, int threads) {
  const Half half = half_spectrum_of(gains, height, width, threads);
  double largest = 0;
  for (const std::complex<double> gain : half) largest = std::max(largest, std::abs(gain.real()));
  // Taps that were saved as floats are symmetric only to their own precision.
  if (std::ranges::any_of(half, [&](auto gain) { return std::abs(gain.imag()) > 1e-6 * largest; })) return {};

  DrawnGains picture{height, width, std::vector<double>(height * width)};
  const Index columns = width / 2 + 1;
  for (Index row = 0; row < height; ++row) {
    for (Index column = 0; column < columns; ++column) {
      const double gain = half[row * columns + column].real();
      for (const Index sign : {1, -1})
        picture.values[picture.index_of(sign * row, sign * column)] =
            std::abs(gain) < 1e-13 * largest ? 0 : gain;
    }
  }
  return picture;
}

}  // namespace bandwright::internal
