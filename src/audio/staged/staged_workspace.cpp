#include "audio/staged/staged_workspace.h"

#include <cstring>

#include "audio/staged/staged_schedule.h"
#include "audio/staged/without_denormals.h"

namespace bandwright::internal {

StagedWorkspace::StagedWorkspace(const Program& program)
    : program_(program),
      schedule_(program.schedule()),
      timetable_(make_timetable(program)),
      memory_(program.constants()),
      queue_(program.device().make_queue({.single_threaded = true})) {
  for (std::size_t id = 0; id < memory_.size(); ++id) {
    const Array& array = schedule_.arrays[id];
    if (array.kind == Array::Kind::constant) continue;
    memory_[id] = program.device().allocate(array.bytes());
    std::memset(memory_[id].get(), 0, array.bytes());
  }
  // Each pass runs once on silence, which brings in its code and its scratch memory.
  run({}, {}, {0, schedule_.hop});
  for (std::size_t step = 0; step < schedule_.steps.size(); ++step) {
    if (schedule_.steps[step].hop > 0) run_task({.step = step});
  }
  now_ = 0;
}

void StagedWorkspace::run(const Operand& input, const Operand& output, Span frames) {
  while (now_ < frames.end()) {
    take_block(input);
    {
      const WithoutDenormals flushing;
      for (const Task& task : timetable_[now_ / schedule_.hop % std::ssize(timetable_)]) run_task(task);
    }
    for (std::size_t step = 0; step < schedule_.steps.size(); ++step) {
      if (schedule_.steps[step].output == kJobOutput) mix(step, output);
    }
  }
}

void StagedWorkspace::reset() {
  if (now_ == 0) return;
  for (std::size_t id = 0; id < memory_.size(); ++id) {
    const Array& array = schedule_.arrays[id];
    if (array.kind != Array::Kind::constant) std::memset(memory_[id].get(), 0, array.bytes());
  }
  now_ = 0;
}

void StagedWorkspace::take_block(const Operand& input) {
  now_ += schedule_.hop;
  Launch launch = launch_of(0, schedule_.hop);
  launch.input = input;
  launch.output.frames = launch.frames;
  const Index kept = schedule_.arrays[kInputRing].length / 2;
  for (const Index copy : {Index{0}, kept}) {
    launch.output.offset = copy + launch.frames.first % kept;
    queue_->launch(program_.kernel(0), launch);
  }
}

void StagedWorkspace::run_task(const Task& task) {
  const Step& step = schedule_.steps[task.step];
  Launch launch = launch_of(task.step, step.hop);
  launch.lines = 1;
  launch.routes.handle = static_cast<Route*>(launch.routes.handle) + task.route;
  // A spectrum goes to the line of its route's place in the launch.
  if (step.output != kPartRing) launch.output.offset = task.route * launch.output.line_stride;
  queue_->launch(program_.kernel(task.step), launch);
}

void StagedWorkspace::mix(std::size_t step, const Operand& output) {
  Launch launch = launch_of(step, schedule_.hop);
  launch.output = output;
  queue_->launch(program_.kernel(step), launch);
}

/// For the latest whole hop. Before the first, that is the silence that ends at frame 0.
Launch StagedWorkspace::launch_of(std::size_t step, Index hop) const {
  const Step& own = schedule_.steps[step];
  const Span frames{round_down(now_, hop) - hop, hop};
  Launch launch = bind_step(schedule_, own, memory_, frames);
  if (own.input == kInputRing) {
    const Index kept = schedule_.arrays[kInputRing].length / 2;
    launch.input.offset = now_ % kept;
    launch.input.frames = {now_ - kept, kept};
  }
  if (own.input == kPartRing || own.output == kPartRing) {
    // Frame f of the result lies at f + 2B. A stage's frames are due 2H - 2B later, and so lie at f + 2H.
    Operand& parts = own.input == kPartRing ? launch.input : launch.output;
    parts.offset = (frames.first + 2 * hop) % schedule_.arrays[kPartRing].length;
    parts.frames = frames;
  }
  return launch;
}

}  // namespace bandwright::internal
