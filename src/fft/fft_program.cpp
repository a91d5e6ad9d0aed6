#include "fft/fft_program.h"

#include <algorithm>
#include <utility>

#include "core/reals.h"
#include "fft/weights.h"

namespace bandwright::internal {
namespace {

std::vector<std::byte> tables_of(const Sweep& sweep, Precision precision) {
  if (sweep.weights.empty()) return {};
  std::vector<std::complex<double>> tables(sweep.weights.back().offset + sweep.weights.back().size());
  for (const Weights& weights : sweep.weights)
    compute_weights(weights, std::span(tables).subspan(weights.offset, weights.size()));
  return to_bytes(tables, precision);
}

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

template <class Body>
void for_each_chunk(std::span<const BatchLoop> loops, Chunk chunk, const Body& body) {
  const BatchLoop& loop = loops.front();
  for (Index done = 0; done < loop.count; done += loop.step) {
    chunk.lines = std::min(loop.step, loop.count - done);
    loops.size() == 1 ? body(chunk) : for_each_chunk(loops.subspan(1), chunk, body);
    chunk.offsets[static_cast<std::size_t>(Role::source)] += loop.step * loop.input_stride;
    chunk.offsets[static_cast<std::size_t>(Role::target)] += loop.step * loop.output_stride;
  }
}

}  // namespace

FftProgram::FftProgram(Device& device, FftSchedule schedule) : schedule_(std::move(schedule)) {
  for (const Sweep& sweep : schedule_.sweeps) {
    kernels_.emplace_back();
    for (const FftStep& step : sweep.steps) kernels_.back().push_back(device.compile(step.pass));
    const std::vector<std::byte> tables = tables_of(sweep, schedule_.precision);
    tables_.push_back(tables.empty() ? nullptr : device.allocate(tables.size()));
    if (tables.empty()) continue;
    table_bytes_ += tables.size();
    const std::unique_ptr<Queue> queue = device.make_queue({.single_threaded = true});
    queue->upload(tables, {tables_.back().get()});
    queue->wait();
  }
}

void FftProgram::run(Queue& queue, const Parts& input, const Parts& output, Memory scratch) const {
  const Parts work{scratch};
  const std::array<const Parts*, 3> places = {&input, &output, &work};
  for (std::size_t i = 0; i < schedule_.sweeps.size(); ++i) {
    const Sweep& sweep = schedule_.sweeps[i];
    const Chunk first{{places[static_cast<std::size_t>(sweep.source)],
                       places[static_cast<std::size_t>(sweep.target)], &work},
                      {0, 0, schedule_.work_offset}};
    const auto body = [&](const Chunk& chunk) {
      run_chunk(queue, sweep, kernels_[i], {tables_[i].get()}, chunk);
    };
    sweep.loops.empty() ? body(first) : for_each_chunk(sweep.loops, first, body);
  }
}

}  // namespace bandwright::internal
