#include "fft/fft_program.h"

#include <utility>

#include "fft/batch.h"

namespace bandwright::internal {
namespace {

/// A chunk's arrays, by Role.
struct Chunk {
  std::array<const Parts*, 3> memory;
  std::array<Index, 3> offsets{};
  Index lines = 0;  ///< Along the last loop's axis.
};

void run_chunk(Queue& queue, const Sweep& sweep, std::span<const std::shared_ptr<const Kernel>> kernels,
               Memory tables, const Chunk& chunk) {
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    const FftStep& step = sweep.steps[i];
    const auto from = static_cast<std::size_t>(step.from);
    const auto to = static_cast<std::size_t>(step.to);
    const auto launch = [&](const LineGeometry& geometry) {
      queue.launch(*kernels[i], TransformLaunch{geometry, *chunk.memory[from], *chunk.memory[to],
                                                chunk.offsets[from], chunk.offsets[to], tables});
    };
    if (step.chunked_axis < 0 || step.geometry.axes[step.chunked_axis].count == chunk.lines) {
      launch(step.geometry);
    } else {
      LineGeometry shorter = step.geometry;
      shorter.axes[step.chunked_axis].count = chunk.lines;
      launch(shorter);
    }
  }
}

}  // namespace

FftProgram::FftProgram(Device& device, FftSchedule schedule, SharedWeights* shared)
    : schedule_(std::move(schedule)) {
  SharedWeights own;
  for (const Sweep& sweep : schedule_.sweeps) {
    kernels_.emplace_back();
    for (const FftStep& step : sweep.steps) kernels_.back().push_back(device.compile(step.pass));
    tables_.push_back(
        (shared != nullptr ? *shared : own).tables_of(sweep.weights, schedule_.precision, device));
  }
}

void FftProgram::run(Queue& queue, const Parts& input, const Parts& output, Memory scratch) const {
  const Parts work{scratch};
  const std::array<const Parts*, 3> places = {&input, &output, &work};
  for (std::size_t i = 0; i < schedule_.sweeps.size(); ++i) {
    const Sweep& sweep = schedule_.sweeps[i];
    const auto body = [&](const BatchPlace& place) {
      run_chunk(queue, sweep, kernels_[i], {tables_[i].get()},
                {{places[static_cast<std::size_t>(sweep.source)],
                  places[static_cast<std::size_t>(sweep.target)], &work},
                 {place.input, place.output, schedule_.work_offset},
                 place.lines});
    };
    sweep.loops.empty() ? body({}) : for_each_chunk(sweep.loops, {}, body);
  }
}

}  // namespace bandwright::internal
