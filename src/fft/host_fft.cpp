#include "fft/host_fft.h"

#include "fft/fft_program.h"
#include "run/registry.h"

namespace bandwright::internal {

void transform_on_host(std::span<std::complex<double>> points, FftNorm norm) {
  const std::shared_ptr<Device> device = open_device("cpu", {.threads = 1}).device;
  const FftShape shape = checked_shape({.shape = {points.size()}, .norm = norm}, Precision::float64);
  const ArrayLayout layout = dense_layout(Storage::interleaved, shape.lengths);
  const FftProgram program(
      *device,
      schedule_fft({.shape = shape, .input = layout, .output = layout, .in_place = true}, device->limits()));
  const Allocation scratch = device->allocate(program.scratch_bytes());
  const Parts array{device->wrap(points.data())};
  const std::unique_ptr<Queue> queue = device->make_queue({});
  program.run(*queue, array, array, {scratch.get()});
  queue->wait();
}

}  // namespace bandwright::internal
