#include "image/image_program.h"

#include <algorithm>
#include <utility>

#include "core/reals.h"

namespace bandwright::internal {
namespace {

/// The planes that go through a round together.
struct Chunk {
  std::array<Memory, 4> memory;  ///< By Site::Kind.
  BatchPlace place;
  Index first_plane = 0;

  [[nodiscard]] Memory memory_of(const Site& site) const {
    return memory.at(static_cast<std::size_t>(site.kind));
  }

  [[nodiscard]] Planes planes_of(const Site& site) const {
    Planes planes = site.planes;
    if (site.kind == Site::Kind::input) planes.offset += place.input;
    if (site.kind == Site::Kind::output) planes.offset += place.output;
    if (site.kind == Site::Kind::kept) planes.offset += first_plane * planes.plane_stride;
    return planes;
  }
};

}  // namespace

ImageProgram::ImageProgram(Device& device, ImageSchedule schedule) : schedule_(std::move(schedule)) {
  const Index first_index =
      static_cast<Index>(schedule_.table_bytes / sizeof(std::int32_t)) - std::ssize(schedule_.indices);
  for (ImageRound& round : schedule_.rounds) {
    std::vector<Ready>& ready = steps_.emplace_back();
    for (auto& step : round.steps) {
      if (auto* own = std::get_if<ImageStep>(&step)) {
        own->tables.stored = std::ssize(schedule_.tables);
        own->indices = {first_index + own->indices.rows, first_index + own->indices.columns};
        ready.emplace_back(device.compile(own->pass));
      } else {
        ready.emplace_back(FftProgram(device, std::get<FftSchedule>(step)));
      }
    }
  }
  upload_tables(device);
}

void ImageProgram::upload_tables(Device& device) {
  tables_ = device.allocate(schedule_.table_bytes);
  const bool is_shared = device.limits().shares_host_memory;
  std::vector<std::byte> staged(is_shared ? 0 : schedule_.table_bytes);
  std::byte* const host = is_shared ? static_cast<std::byte*>(tables_.get()) : staged.data();
  std::byte* const stored = std::ranges::copy(to_bytes(schedule_.tables, schedule_.precision), host).out;
  if (schedule_.kernel_spectrum) schedule_.kernel_spectrum->compute(schedule_.precision, stored);
  const auto indices = std::as_bytes(std::span(schedule_.indices));
  std::ranges::copy_backward(indices, host + schedule_.table_bytes);
  if (is_shared) return;

  const std::unique_ptr<Queue> queue = device.make_queue({});
  queue->upload(staged, {tables_.get()});
  queue->wait();
}

void ImageProgram::run(Queue& queue, Memory input, Memory output, Memory scratch, Memory meters) const {
  for (std::size_t round = 0; round < steps_.size(); ++round) {
    Chunk chunk{.memory = {input, output, scratch, scratch}};
    const auto run_steps = [&](const BatchPlace& place) {
      chunk.place = place;
      for (std::size_t i = 0; i < steps_[round].size(); ++i) {
        if (const auto* transform = std::get_if<FftProgram>(&steps_[round][i])) {
          transform->run(queue, {scratch}, {scratch}, scratch);
          continue;
        }
        const auto& step = std::get<ImageStep>(schedule_.rounds[round].steps[i]);
        queue.launch(
            *std::get<0>(steps_[round][i]),
            ImageLaunch{.geometry = {chunk.planes_of(step.from), chunk.planes_of(step.to), place.lines,
                                     step.summaries, chunk.first_plane, step.tables, step.indices},
                        .levels = step.levels,
                        .input = chunk.memory_of(step.from),
                        .output = chunk.memory_of(step.to),
                        .tables = {tables_.get()},
                        .summaries = scratch,
                        .meters = meters});
      }
      chunk.first_plane += place.lines;
    };
    const Batch& batch = schedule_.batch;
    if (schedule_.rounds[round].runs_once) {
      run_steps({.lines = 1});
      continue;
    }
    for_each_chunk(batch.loops, {}, [&](BatchPlace place) {
      if (!batch.is_chunked) place.lines = batch.inner.empty() ? 1 : batch.inner.front().count;
      run_steps(place);
    });
  }
}

}  // namespace bandwright::internal
