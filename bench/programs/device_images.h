// Makes pictures of noise on a GPU and checks the results there, so that almost nothing crosses the bus.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "cuda_support.h"
#include "device_loops.h"
#include "image_job.h"
#include "image_reference.h"

namespace bandwright::bench {

using DevicePixels = DeviceArray<std::uint8_t>;

namespace image_kernels {

static __global__ void noise(std::uint8_t* pixels, std::size_t count) {
  for (std::size_t i = first_index(); i < count; i += index_step()) pixels[i] = noise_pixel(i);
}

static __global__ void sum_energies(PixelCheck pixels, double2* total) {
  PixelCheck::Energies sums;
  for (std::size_t i = first_index(); i < pixels.samples; i += index_step()) pixels.add_sample(i, sums);
  add_to(total, {sums.error, sums.signal});
}

}  // namespace image_kernels

/// How many groups of four hold the job's pixels.
inline std::size_t quads_of(const ImageJob& job) { return (job.pixels() + 3) / 4; }

inline DevicePixels blank_on_device(const ImageJob& job) { return DevicePixels(4 * quads_of(job)); }

inline DevicePixels noise_on_device(const ImageJob& job) {
  DevicePixels pixels = blank_on_device(job);
  image_kernels::noise<<<kBlocks, kLanes>>>(pixels.get(), job.pixels());
  check(cudaGetLastError());
  return pixels;
}

/// Over every pixel for Sobel's operator, whose sums are short, and otherwise over 2^17 of them.
inline double relative_error(const ImageJob& job, const DevicePixels& input, const DevicePixels& output) {
  const std::size_t samples =
      job.kind == ImageJob::Kind::sobel ? job.pixels() : std::min(job.pixels(), std::size_t{1} << 17);
  const DeviceArray<double> taps(lowpass_taps());
  const DeviceArray<double2> total(std::vector<double2>(1));
  const PixelCheck pixels{job, samples, input.get(), output.get(), taps.get()};
  image_kernels::sum_energies<<<kBlocks, kLanes>>>(pixels, total.get());
  check(cudaGetLastError());
  const double2 energies = total.fetch(0);
  return std::sqrt(energies.x / energies.y);
}

}  // namespace bandwright::bench
