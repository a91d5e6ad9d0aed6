#include "fft/host_fft.h"

#include "run/registry.h"

namespace bandwright::internal {
namespace {

FftProblem problem_of(Index rows, Index length, FftNorm norm) {
  const FftShape shape =
      checked_shape({.shape = {static_cast<std::size_t>(rows), static_cast<std::size_t>(length)},
                     .axes = {0, 1},
                     .norm = norm},
                    Precision::float64);
  const ArrayLayout layout = dense_layout(Storage::interleaved, shape.lengths);
  return {.shape = shape, .input = layout, .output = layout, .in_place = true};
}

}  // namespace

HostFft::HostFft(Index length, FftNorm norm) : HostFft(1, length, norm) {}

HostFft::HostFft(Index rows, Index length, FftNorm norm)
    : device_(open_device("cpu", {.threads = 1}).device),
      program_(*device_, schedule_fft(problem_of(rows, length, norm), device_->limits())) {}

void HostFft::transform(std::span<std::complex<double>> points) const {
  const Allocation scratch = device_->allocate(program_.scratch_bytes());
  const Parts array{device_->wrap(points.data())};
  const std::unique_ptr<Queue> queue = device_->make_queue({});
  program_.run(*queue, array, array, {scratch.get()});
  queue->wait();
}

}  // namespace bandwright::internal
