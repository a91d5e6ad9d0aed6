#include "run/program.h"

#include <fmt/format.h>

#include "run/device_memory.h"

namespace bandwright::internal {
namespace {

Operand operand_of(const Schedule& schedule, ArrayId id, std::span<const Allocation> memory, Span frames) {
  if (id == kJobInput || id == kJobOutput) return {};
  const Array& array = schedule.arrays[id];
  const Span window = array.kind == Array::Kind::samples
                          ? Span{frames.first - array.lead, array.lead + frames.count}
                          : Span{0, array.length};
  return {.memory = {memory[id].get()}, .line_stride = array.length, .frames = window};
}

}  // namespace

Launch bind_step(const Schedule& schedule, const Step& step, std::span<const Allocation> memory,
                 Span frames) {
  const auto table = [&](std::optional<ArrayId> id) { return Memory{id ? memory[*id].get() : nullptr}; };
  return {.input = operand_of(schedule, step.input, memory, frames),
          .output = operand_of(schedule, step.output, memory, frames),
          .frames = frames,
          .lines = step.lines,
          .hop = step.hop,
          .gain = step.gain,
          .routes = table(step.routes),
          .terms = table(step.terms),
          .filters = table(step.filters)};
}

std::string describe_job(const Schedule& schedule) {
  return fmt::format("filtering {} channels into {}, with filters and delays that reach back {} frames,",
                     schedule.inputs, schedule.outputs, schedule.history);
}

Program::Program(Device& device, const Schedule& schedule)
    : device_(device), schedule_(without_contents(schedule)) {
  double bytes = 0;
  for (const Array& array : schedule.arrays) bytes += static_cast<double>(array.bytes());
  require_job_memory(describe_job(schedule), device, {.scratch = bytes});
  for (const Step& step : schedule.steps) kernels_.push_back(device.compile(step.pass));
  fill_constants(schedule);
}

void Program::fill_constants(const Schedule& schedule) {
  std::vector<std::shared_ptr<const Kernel>> setup_kernels;
  setup_kernels.reserve(schedule.setup.size());
  for (const Step& step : schedule.setup) setup_kernels.push_back(device_.compile(step.pass));

  const std::unique_ptr<Queue> queue = device_.make_queue({});
  for (const Array& array : schedule.arrays) {
    constants_.push_back(array.kind == Array::Kind::constant ? device_.allocate(array.bytes()) : nullptr);
    if (array.contents) queue->upload(*array.contents, {constants_.back().get()});
  }
  for (std::size_t i = 0; i < schedule.setup.size(); ++i) {
    const Step& step = schedule.setup[i];
    queue->launch(*setup_kernels[i], bind_step(schedule, step, constants_, {0, step.hop}));
  }
  queue->wait();
  for (const Step& step : schedule.setup) {
    if (step.input != step.output) constants_[step.input].reset();
  }
}

}  // namespace bandwright::internal
