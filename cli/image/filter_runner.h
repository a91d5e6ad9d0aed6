// Runs the engine on chunks of one input, on one device.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "chunk_stream.h"
#include "image_task.h"
#include "stage_times.h"
#include "volumes.h"

namespace bandwright::cli {

/// What is the same for all chunks of an input.
struct ChunkFilter {
  SharedOperation operation;
  ImageOptions options;  ///< `missing` holds only for the chunks that have such pixels.
  std::optional<Volumes> volumes;
  PixelType output_type = PixelType::u8;
  bool in_place = false;
};

/// For one thread at a time. It takes no memory until it first runs.
class FilterRunner {
 public:
  FilterRunner(ImageTask& task, ChunkFilter filter) : task_(task), filter_(std::move(filter)) {}

  FilterPlan& plan_for(internal::Index planes, bool has_missing);

  /// For a filter that normalises, the range of the chunk's results. It leaves the chunk as it is.
  internal::LevelRange measure(const Chunk& chunk);

  /// Fills the colours of the chunk's output, and adds the times to the task's measures. Returns a meter for
  /// each colour of each plane, with the colours innermost, or within them the planes of a volume. A `range`
  /// takes the place of the chunk's own.
  std::vector<internal::Meter> run(const Chunk& chunk, const internal::LevelRange* range = nullptr);

  /// Frees the working memory, which the last chunk's encoder may want.
  void release();

 private:
  struct DeviceBuffer {
    internal::Memory reserve(internal::Device& device, std::size_t wanted);

    internal::Allocation allocation;
    std::size_t bytes = 0;
  };

  /// The host's own bytes where the device shares them.
  internal::Memory memory_for(std::span<std::byte> planes, DeviceBuffer& buffer);
  void run_stages(const Stages& stages);

  ImageTask& task_;
  ChunkFilter filter_;
  std::map<std::pair<internal::Index, bool>, std::shared_ptr<FilterPlan>> plans_;
  DeviceBuffer input_;
  DeviceBuffer output_;
  DeviceBuffer scratch_;
  DeviceBuffer meters_;
  std::unique_ptr<internal::Queue> queue_;  // Last, so that it finishes before the memory is freed.
};

}  // namespace bandwright::cli
