#include "audio/convolve_on_cpu.h"

#include "audio/convolution_schedule.h"
#include "run/registry.h"
#include "run/workspace.h"

namespace bandwright::internal {

std::vector<double> convolve_on_cpu(const FirMatrix& matrix, std::span<const double> input, Index frames) {
  const std::shared_ptr<Device> device = open_device("cpu", {.threads = 1}).device;
  const Program program(*device, schedule_convolution(matrix, Precision::float64, 0, device->limits()));
  const Index length = std::ssize(input) / program.schedule().inputs;
  std::vector<double> output(program.schedule().outputs * frames);
  Workspace workspace(program, {});
  workspace.run({.memory = device->wrap(input.data()), .line_stride = length, .frames = {0, length}},
                {.memory = device->wrap(output.data()), .line_stride = frames, .frames = {0, frames}},
                {0, frames}, Continuity::fresh);
  workspace.queue().wait();
  return output;
}

}  // namespace bandwright::internal
