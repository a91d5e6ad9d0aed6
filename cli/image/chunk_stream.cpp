#include "chunk_stream.h"

#include <algorithm>
#include <array>
#include <vector>

#include "core/stopwatch.h"
#include "files/memory.h"
#include "overlapped_stages.h"
#include "pixel_check.h"
#include "progress_bar.h"

namespace bandwright::cli {
namespace {

using namespace internal;

constexpr Index kChunkSamples = Index{1} << 22;
/// Each plane has meters and summaries, which would outweigh planes of a few pixels.
constexpr Index kMostPlanes = Index{1} << 14;
/// One for each of reading, computing and writing, but no more than fit in these bytes.
constexpr Index kMostSlots = 3;
constexpr double kSlotsBytes = 256 << 20;

struct Slot {
  Allocation input;
  Allocation output;
  Chunk chunk;
};

/// Pinning memory pays only if it is used again.
Allocation allocate_planes(ImageTask& task, const Chunking& chunking, Index plane_bytes) {
  const Index bytes = chunking.planes * plane_bytes;
  if (chunking.count > chunking.slots && !task.device.limits().shares_host_memory)
    return task.device.allocate_staging(bytes);
  return allocate_untouched(static_cast<double>(bytes), describe_image(task.input.name(), task.input.info()));
}

void read_chunk(ImageTask& task, const Chunking& chunking, Index index, Slot& slot) {
  const Stopwatch reading;
  const bool has_output = chunking.output_plane_bytes > 0;
  if (!slot.input) {
    slot.input = allocate_planes(task, chunking, chunking.input_plane_bytes);
    if (has_output) slot.output = allocate_planes(task, chunking, chunking.output_plane_bytes);
  }
  Chunk& chunk = slot.chunk;
  chunk.first_plane = index * chunking.planes;
  chunk.planes = std::min(chunking.planes, task.input.info().planes() - chunk.first_plane);
  const auto planes_in = [&](const Allocation& memory, Index plane_bytes) {
    return std::span(static_cast<std::byte*>(memory.get()), chunk.planes * plane_bytes);
  };
  chunk.input = planes_in(slot.input, chunking.input_plane_bytes);
  chunk.output = has_output ? planes_in(slot.output, chunking.output_plane_bytes) : chunk.input;
  task.input.read(chunk.first_plane, chunk.planes, chunk.input);
  chunk.has_missing = has_missing_pixels(chunk.input, task.input.info());
  task.measures.times_ms.read += reading.milliseconds();
}

}  // namespace

double Chunking::chunk_bytes() const {
  return static_cast<double>(planes) *
         (static_cast<double>(input_plane_bytes) + static_cast<double>(output_plane_bytes));
}

Chunking cut_into_chunks(const ImageInfo& input, Index output_plane_bytes, Index together) {
  const Index wanted = std::min(kChunkSamples / (input.samples() / input.planes()), kMostPlanes);
  Chunking chunking{.planes = std::clamp(wanted / together * together, together, input.planes()),
                    .input_plane_bytes = input.plane_bytes(),
                    .output_plane_bytes = output_plane_bytes};
  chunking.count = (input.planes() + chunking.planes - 1) / chunking.planes;
  const auto affordable = static_cast<Index>(kSlotsBytes / chunking.chunk_bytes());
  chunking.slots = static_cast<int>(std::clamp<Index>(affordable, 1, std::min(kMostSlots, chunking.count)));
  return chunking;
}

void stream_chunks(ImageTask& task, const Chunking& chunking, const ChunkPass& pass) {
  const bool is_batch = !task.arguments.batch.folder.empty();
  ProgressBar bar(!task.arguments.common.quiet && !is_batch && (chunking.count > 1 || pass.is_slow),
                  pass.activity);
  std::function<void(double)> show = pass.deliver ? task.progress : nullptr;
  if (bar.is_visible()) show = [&](double share) { bar.update_share(share); };

  std::vector<Slot> slots(chunking.slots);
  const auto read = [&](Index index, int slot) { read_chunk(task, chunking, index, slots[slot]); };
  const auto compute = [&](Index /*index*/, int slot) {
    Chunk& chunk = slots[slot].chunk;
    if (show) {
      chunk.progress = [&](double share) {
        show((static_cast<double>(chunk.first_plane) + share * static_cast<double>(chunk.planes)) /
             static_cast<double>(task.input.info().planes()));
      };
    }
    pass.compute(chunk);
    if (show) chunk.progress(1);
  };
  const auto deliver = [&](Index index, int slot) {
    // An encoder may want the memory.
    if (index + 1 == chunking.count && slots[slot].output) slots[slot].input.reset();
    if (pass.deliver) pass.deliver(slots[slot].chunk.output);
  };
  overlap_stages(chunking.count, chunking.slots, std::array<Stage, 3>{read, compute, deliver});
}

}  // namespace bandwright::cli
