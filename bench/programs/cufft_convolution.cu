// Times overlap-save on cuFFT, at each size that might be its best: cufft_convolution_bench FRAMES FILTERS
// TAPS
//
// It is generous to cuFFT. The two channels ride as the real and imaginary parts of one signal, and
// packing them is free. The forward transform reads overlapping blocks where they lie, and serves all
// the filters. Results stay packed, and only the needed share of the last block is charged.

#include <string>
#include <vector>

#include "convolution_job.h"
#include "cuda_support.h"
#include "measurement.h"

namespace bandwright::bench {
namespace {

constexpr int kLargestSizePerTap = 32;
constexpr int kLanes = 256;

// products[block][filter][bin] = spectra[block][bin] responses[filter][bin]
__global__ void multiply(const float2* __restrict__ spectra, const float2* __restrict__ responses,
                         float2* __restrict__ products, int size, int filters) {
  const int bin = blockIdx.x * kLanes + threadIdx.x;
  const std::size_t block = blockIdx.y;
  const float2 x = spectra[block * size + bin];
#pragma unroll 4
  for (int filter = 0; filter < filters; ++filter) {
    const float2 h = responses[filter * size + bin];
    products[(block * filters + filter) * size + bin] = {x.x * h.x - x.y * h.y, x.x * h.y + x.y * h.x};
  }
}

// Keeps the last `hop` frames of each line, two frames to a lane.
__global__ void drop_overlap(const float2* __restrict__ lines, float2* __restrict__ kept, int size, int hop) {
  const int pair = blockIdx.x * kLanes + threadIdx.x;
  const std::size_t line = blockIdx.y;
  reinterpret_cast<float4*>(kept + line * hop)[pair] =
      reinterpret_cast<const float4*>(lines + line * size + (size - hop))[pair];
}

// With silence before frame 0, and enough after the end to fill a block of any size.
std::vector<float2> packed_signal(const ConvolutionJob& job) {
  std::vector<float2> signal(job.frames() + (1 + kLargestSizePerTap) * job.length());
  for (std::int64_t frame = 0; frame < job.frames(); ++frame)
    signal[job.length() + frame] = {job.input()[frame], job.input()[job.frames() + frame]};
  return signal;
}

// They carry the 1 / size that the transforms leave out.
DeviceArray<float2> frequency_responses(const ConvolutionJob& job, int size) {
  std::vector<float2> padded(job.filters() * size);
  for (int filter = 0; filter < job.filters(); ++filter)
    for (int k = 0; k < job.length(); ++k) padded[filter * size + k].x = job.taps(filter)[k] / size;
  DeviceArray<float2> responses(padded);
  const CufftBatch transform(size, job.filters(), size);
  transform.run(responses.get(), responses.get(), CUFFT_FORWARD);
  check(cudaDeviceSynchronize());
  return responses;
}

Measurement measure(const ConvolutionJob& job, const DeviceArray<float2>& signal, int size) {
  const int hop = size - job.length();
  const int blocks = static_cast<int>((job.frames() + hop - 1) / hop);
  const int lines = blocks * job.filters();
  const DeviceArray<float2> responses = frequency_responses(job, size);
  const DeviceArray<float2> spectra(std::int64_t{blocks} * size), products(std::int64_t{lines} * size);
  const DeviceArray<float2> output(std::int64_t{lines} * hop);
  const CufftBatch forward(size, blocks, hop), inverse(size, lines, size);

  const double milliseconds = median_device_milliseconds([&] {
    forward.run(signal.get(), spectra.get(), CUFFT_FORWARD);
    multiply<<<dim3(size / kLanes, blocks), kLanes>>>(spectra.get(), responses.get(), products.get(), size,
                                                      job.filters());
    inverse.run(products.get(), products.get(), CUFFT_INVERSE);
    drop_overlap<<<dim3(hop / 2 / kLanes, lines), kLanes>>>(products.get(), output.get(), size, hop);
  });
  const double needed_share = static_cast<double>(job.frames()) / blocks / hop;

  const double error = job.relative_error([&](int filter, int channel, std::int64_t frame) {
    const float2 both = output.fetch((frame / hop * job.filters() + filter) * hop + frame % hop);
    return channel == 0 ? both.x : both.y;
  });
  return {name_of_first_device(), "cuFFT overlap-save (size " + std::to_string(size) + ")",
          milliseconds * needed_share, error};
}

void benchmark(Arguments arguments) {
  if (arguments.size() != 3)
    throw Error(ErrorCode::invalid_argument, "usage: cufft_convolution_bench FRAMES FILTERS TAPS");
  check(cudaSetDevice(0), ErrorCode::device_unavailable);
  const ConvolutionJob job(arguments);
  if (job.length() % (2 * kLanes) != 0)
    throw Error(ErrorCode::invalid_argument, "TAPS must be a multiple of " + std::to_string(2 * kLanes));
  const DeviceArray<float2> signal(packed_signal(job));
  for (int size = 2 * job.length(); size <= kLargestSizePerTap * job.length(); size *= 2)
    print(measure(job, signal, size));
}

}  // namespace
}  // namespace bandwright::bench

int main(int argc, char** argv) {
  return bandwright::bench::run_benchmark(argc, argv, bandwright::bench::benchmark);
}
