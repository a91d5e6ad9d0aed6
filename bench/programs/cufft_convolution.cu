// Times overlap-save on cuFFT, at each size that might be its best:
// cufft_convolution_bench FRAMES FILTERS TAPS [--double]
//
// It is generous to cuFFT. The two channels ride as the real and imaginary parts of one signal, and
// packing them is free. The forward transform reads overlapping blocks where they lie, and serves all
// the filters. Results stay packed, and only the needed share of the last block is charged.

#include <algorithm>
#include <bit>
#include <string>
#include <type_traits>
#include <vector>

#include "convolution_job.h"
#include "cuda_support.h"
#include "measurement.h"

namespace bandwright::bench {
namespace {

constexpr int kLargestSizePerTap = 32;
constexpr int kLanes = 256;
constexpr int kMostLines = 65535;  // Along a grid's y.

template <class Complex>
constexpr cufftType kType = std::is_same_v<Complex, float2> ? CUFFT_C2C : CUFFT_Z2Z;

// Enough for the taps, in whole work-groups.
int overlap_of(const ConvolutionJob& job) {
  return (job.length() + 2 * kLanes - 1) / (2 * kLanes) * 2 * kLanes;
}

int largest_size(const ConvolutionJob& job) {
  return kLargestSizePerTap * static_cast<int>(std::bit_ceil<unsigned>(std::max(overlap_of(job), 2048)));
}

// products[block][filter][bin] = spectra[block][bin] responses[filter][bin]
template <class Complex>
__global__ void multiply(const Complex* __restrict__ spectra, const Complex* __restrict__ responses,
                         Complex* __restrict__ products, int size, int filters) {
  const int bin = blockIdx.x * kLanes + threadIdx.x;
  const std::size_t block = blockIdx.y;
  const Complex x = spectra[block * size + bin];
#pragma unroll 4
  for (int filter = 0; filter < filters; ++filter) {
    const Complex h = responses[filter * size + bin];
    products[(block * filters + filter) * size + bin] = {x.x * h.x - x.y * h.y, x.x * h.y + x.y * h.x};
  }
}

// Keeps the last `hop` frames of each line, 16 bytes to a lane.
template <class Complex>
__global__ void drop_overlap(const Complex* __restrict__ lines, Complex* __restrict__ kept, int size,
                             int hop) {
  const int piece = blockIdx.x * kLanes + threadIdx.x;
  const std::size_t line = blockIdx.y;
  reinterpret_cast<float4*>(kept + line * hop)[piece] =
      reinterpret_cast<const float4*>(lines + line * size + (size - hop))[piece];
}

// With silence before frame 0, and enough after the end to fill a block of any size.
template <class Complex>
std::vector<Complex> packed_signal(const ConvolutionJob& job) {
  std::vector<Complex> signal(job.frames() + overlap_of(job) + largest_size(job));
  for (std::int64_t frame = 0; frame < job.frames(); ++frame)
    signal[overlap_of(job) + frame] = {job.input()[frame], job.input()[job.frames() + frame]};
  return signal;
}

// They carry the 1 / size that the transforms leave out.
template <class Complex>
DeviceArray<Complex> frequency_responses(const ConvolutionJob& job, int size) {
  std::vector<Complex> padded(job.filters() * size);
  for (int filter = 0; filter < job.filters(); ++filter)
    for (int k = 0; k < job.length(); ++k) padded[filter * size + k].x = job.taps(filter)[k] / size;
  DeviceArray<Complex> responses(padded);
  const CufftBatch transform(size, job.filters(), size, kType<Complex>);
  transform.run(responses.get(), responses.get(), CUFFT_FORWARD);
  check(cudaDeviceSynchronize());
  return responses;
}

template <class Complex>
Measurement measure(const ConvolutionJob& job, const DeviceArray<Complex>& signal, int size) {
  const int hop = size - overlap_of(job);
  const int blocks = static_cast<int>((job.frames() + hop - 1) / hop);
  const int lines = blocks * job.filters();
  const DeviceArray<Complex> responses = frequency_responses<Complex>(job, size);
  const DeviceArray<Complex> spectra(std::int64_t{blocks} * size), products(std::int64_t{lines} * size);
  const DeviceArray<Complex> output(std::int64_t{lines} * hop);
  const CufftBatch forward(size, blocks, hop, kType<Complex>), inverse(size, lines, size, kType<Complex>);

  const double milliseconds = median_device_milliseconds([&] {
    forward.run(signal.get(), spectra.get(), CUFFT_FORWARD);
    multiply<<<dim3(size / kLanes, blocks), kLanes>>>(spectra.get(), responses.get(), products.get(), size,
                                                      job.filters());
    inverse.run(products.get(), products.get(), CUFFT_INVERSE);
    drop_overlap<<<dim3(hop * sizeof(Complex) / sizeof(float4) / kLanes, lines), kLanes>>>(
        products.get(), output.get(), size, hop);
  });
  const double needed_share = static_cast<double>(job.frames()) / blocks / hop;

  const double error = job.relative_error([&](int filter, int channel, std::int64_t frame) {
    const Complex both = output.fetch((frame / hop * job.filters() + filter) * hop + frame % hop);
    return channel == 0 ? both.x : both.y;
  });
  return {name_of_first_device(), "cuFFT overlap-save (size " + std::to_string(size) + ")",
          milliseconds * needed_share, error};
}

template <class Complex>
void measure_each_size(const ConvolutionJob& job) {
  const DeviceArray<Complex> signal(packed_signal<Complex>(job));
  for (int size = std::bit_ceil<unsigned>(2 * overlap_of(job)); size <= largest_size(job); size *= 2) {
    const std::int64_t blocks = job.frames() / (size - overlap_of(job)) + 1;
    if (blocks * job.filters() <= kMostLines) print(measure(job, signal, size));
  }
}

void benchmark(Arguments arguments) {
  const bool is_double = take_last_flag(arguments, "--double");
  if (arguments.size() != 3)
    throw Error(ErrorCode::invalid_argument, "usage: cufft_convolution_bench FRAMES FILTERS TAPS [--double]");
  check(cudaSetDevice(0), ErrorCode::device_unavailable);
  (is_double ? measure_each_size<double2> : measure_each_size<float2>)(ConvolutionJob(arguments));
}

}  // namespace
}  // namespace bandwright::bench

int main(int argc, char** argv) {
  return bandwright::bench::run_benchmark(argc, argv, bandwright::bench::benchmark);
}
