// Makes noise on a GPU and checks its spectra there, so that almost nothing crosses the bus.
#pragma once

#include <cmath>
#include <random>
#include <vector>

#include "cuda_support.h"
#include "device_loops.h"
#include "noise_bits.h"

namespace bandwright::bench {

/// Lines of complex numbers, one after another in an array of floats. If they are split, all the real parts
/// come before all the imaginary ones.
struct Lines {
  std::size_t length;
  std::size_t count;
  bool is_split;

  __host__ __device__ std::size_t points() const { return length * count; }
  __host__ __device__ std::size_t real_index(std::size_t point) const { return is_split ? point : 2 * point; }
  __host__ __device__ std::size_t imaginary_index(std::size_t point) const {
    return is_split ? points() + point : 2 * point + 1;
  }
};

namespace spectra_kernels {

// Uniform in [-1, 1).
static __global__ void noise(float* values, std::size_t count) {
  for (std::size_t i = first_index(); i < count; i += index_step())
    values[i] = static_cast<float>(noise_bits(i) >> 40) * 0x1p-23f - 1;
}

// sums[p] += the sum over n of x[n] exp(-2 pi i k n / N), where points[p] is bin k of the line x, and p is
// blockIdx.y.
static __global__ void sum_directly(const float* input, Lines lines, const std::size_t* points,
                                    double2* sums) {
  const std::size_t k = points[blockIdx.y] % lines.length, start = points[blockIdx.y] - k;
  double2 sum{0, 0};
  for (std::size_t n = first_index(); n < lines.length; n += index_step()) {
    double sine, cosine;
    sincospi(-2.0 * static_cast<double>(k * n % lines.length) / static_cast<double>(lines.length), &sine,
             &cosine);
    const double real = input[lines.real_index(start + n)],
                 imaginary = input[lines.imaginary_index(start + n)];
    sum.x += real * cosine - imaginary * sine;
    sum.y += real * sine + imaginary * cosine;
  }
  add_to(sums + blockIdx.y, sum);
}

// Adds the energy of found - expected to total->x, and that of expected to total->y.
static __global__ void sum_energies(const float* found, const float* expected, std::size_t count,
                                    double2* total) {
  double2 sum{0, 0};
  for (std::size_t i = first_index(); i < count; i += index_step()) {
    const double value = expected[i], error = found[i] - value;
    sum.x += error * error;
    sum.y += value * value;
  }
  add_to(total, sum);
}

}  // namespace spectra_kernels

inline void fill_with_noise(const DeviceArray<float>& values, std::size_t count) {
  spectra_kernels::noise<<<kBlocks, kLanes>>>(values.get(), count);
  check(cudaGetLastError());
}

/// The relative L2 difference, over every value.
inline double relative_difference(const DeviceArray<float>& found, const DeviceArray<float>& expected,
                                  const Lines& lines) {
  const DeviceArray<double2> total(std::vector<double2>(1));
  spectra_kernels::sum_energies<<<kBlocks, kLanes>>>(found.get(), expected.get(), 2 * lines.points(),
                                                     total.get());
  check(cudaGetLastError());
  const double2 energies = total.fetch(0);
  return std::sqrt(energies.x / energies.y);
}

/// A few bins of the lines' spectra, by direct sums in double: the very first, the very last, and some
/// between.
class DirectBins {
 public:
  DirectBins(const DeviceArray<float>& input, const Lines& lines)
      : lines_(lines), points_{0, lines.points() - 1} {
    std::mt19937 random(2);
    std::uniform_int_distribution<std::size_t> anywhere(0, lines.points() - 1);
    while (points_.size() < kBins) points_.push_back(anywhere(random));

    const DeviceArray<std::size_t> points(points_);
    const DeviceArray<double2> sums{std::vector<double2>(kBins)};
    spectra_kernels::sum_directly<<<dim3(kBlocks / kBins, kBins), kLanes>>>(input.get(), lines, points.get(),
                                                                            sums.get());
    check(cudaGetLastError());
    for (std::size_t bin = 0; bin < kBins; ++bin) sums_.push_back(sums.fetch(bin));
  }

  [[nodiscard]] double relative_error(const DeviceArray<float>& spectra) const {
    double error = 0, energy = 0;
    for (std::size_t bin = 0; bin < kBins; ++bin) {
      const double2 expected = sums_[bin];
      error += std::pow(spectra.fetch(lines_.real_index(points_[bin])) - expected.x, 2) +
               std::pow(spectra.fetch(lines_.imaginary_index(points_[bin])) - expected.y, 2);
      energy += expected.x * expected.x + expected.y * expected.y;
    }
    return std::sqrt(error / energy);
  }

 private:
  static constexpr unsigned kBins = 64;

  Lines lines_;
  std::vector<std::size_t> points_;
  std::vector<double2> sums_;
};

}  // namespace bandwright::bench
