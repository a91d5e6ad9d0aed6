#include "audio/design/convolve_on_cpu.h"

#include <utility>

#include "audio/convolution_schedule.h"
#include "run/registry.h"
#include "run/workspace.h"

namespace bandwright::internal {

Fir convolve_on_cpu(Fir filter, std::span<const double> input) {
  const Index length = std::ssize(input);
  const Index frames = length + std::ssize(filter) - 1;
  FirMatrix matrix{.inputs = 1, .outputs = 1, .paths = {{}}};
  matrix.filters.push_back(std::move(filter));
  const std::shared_ptr<Device> device = open_device("cpu", {.threads = 1}).device;
  const Program program(*device, schedule_convolution(matrix, Precision::float64, 0, device->limits()));
  Fir output(frames);
  Workspace workspace(program, {});
  workspace.run({.memory = device->wrap(input.data()), .line_stride = length, .frames = {0, length}},
                {.memory = device->wrap(output.data()), .line_stride = frames, .frames = {0, frames}},
                {0, frames}, Continuity::fresh);
  workspace.queue().wait();
  return output;
}

}  // namespace bandwright::internal
