#include "fft/fft_program.h"

#include <algorithm>
#include <utility>

#include "fft/batch.h"

namespace bandwright::internal {
namespace {

/// A chunk's arrays, by Role.
struct Chunk {
  std::array<const Parts*, 3> memory;
  std::array<Index, 3> offsets{};
  Index lines = 0;  ///< Along the last loop's axis.
  Memory tables;

  /// The last chunk may have fewer lines than were planned.
  [[nodiscard]] bool is_short(const FftStep& step) const {
    return step.chunked_axis >= 0 && step.geometry.axes[step.chunked_axis].count != lines;
  }

  [[nodiscard]] LineGeometry geometry_of(const FftStep& step) const {
    LineGeometry geometry = step.geometry;
    if (is_short(step)) geometry.axes[step.chunked_axis].count = lines;
    return geometry;
  }

  [[nodiscard]] TransformLaunch launch_of(const FftStep& step, const LineGeometry& geometry) const {
    const auto from = static_cast<std::size_t>(step.from);
    const auto to = static_cast<std::size_t>(step.to);
    return {geometry, *memory[from], *memory[to], offsets[from], offsets[to], tables};
  }
};

void run_tandem(Queue& queue, const Sweep& sweep, const Kernel& kernel, const Chunk& chunk,
                std::size_t counters) {
  const std::size_t count = sweep.tandem.links.size();
  std::array<LineGeometry, TandemPass::kMostLinks> geometries;
  const auto link = [&](std::size_t i) {
    const FftStep& step = sweep.steps[std::min(i, count - 1)];
    geometries[i] = chunk.geometry_of(step);
    return chunk.launch_of(step, geometries[i]);
  };
  const std::array<TransformLaunch, TandemPass::kMostLinks> links = {link(0), link(1), link(2)};
  queue.launch(kernel, TandemLaunch{std::span(links).first(count), chunk.memory.back()->first, counters});
}

void run_chunk(Queue& queue, const Sweep& sweep, std::span<const std::shared_ptr<const Kernel>> kernels,
               const Chunk& chunk, std::size_t counters) {
  auto kernel = kernels.begin();
  if (!sweep.tandem.links.empty()) run_tandem(queue, sweep, **kernel++, chunk, counters);
  for (const FftStep& step : std::span(sweep.steps).subspan(sweep.tandem.links.size())) {
    const Kernel& own = **kernel++;
    if (chunk.is_short(step)) {
      queue.launch(own, chunk.launch_of(step, chunk.geometry_of(step)));
    } else {  // A copy would show on a short transform.
      queue.launch(own, chunk.launch_of(step, step.geometry));
    }
  }
}

}  // namespace

FftProgram::FftProgram(Device& device, FftSchedule schedule, SharedWeights* shared)
    : schedule_(std::move(schedule)) {
  SharedWeights own;
  for (const Sweep& sweep : schedule_.sweeps) {
    kernels_.emplace_back();
    for (const Pass& pass : passes_of(sweep)) kernels_.back().push_back(device.compile(pass));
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
      run_chunk(queue, sweep, kernels_[i],
                {{places[static_cast<std::size_t>(sweep.source)],
                  places[static_cast<std::size_t>(sweep.target)], &work},
                 {place.input, place.output, schedule_.work_offset},
                 place.lines,
                 {tables_[i].get()}},
                schedule_.counters());
    };
    sweep.loops.empty() ? body({}) : for_each_chunk(sweep.loops, {}, body);
  }
}

}  // namespace bandwright::internal
