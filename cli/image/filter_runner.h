// Runs the engine on chunks of one input, on one device.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <utility>

#include "chunk_stream.h"
#include "image_task.h"
#include "run/stage_times.h"
#include "run/staged_copy.h"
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

internal::ImageProblem problem_of(const ChunkFilter& filter, const internal::ImageInfo& input,
                                  internal::Index planes, bool has_missing);

/// For one thread at a time. It takes no memory until it first runs.
class FilterRunner {
 public:
  FilterRunner(ImageTask& task, internal::Device& device, ChunkFilter filter)
      : task_(task), device_(device), filter_(std::move(filter)) {}

  FilterPlan& plan_for(internal::Index planes, bool has_missing);

  /// For a filter that normalises, finds the chunk's `range`. It leaves the pixels as they are.
  void measure(Chunk& chunk);

  /// Fills the colours of the chunk's output, and its `meters`: one for each colour of each plane, with the
  /// colours innermost, or within them the planes of a volume. A `range` takes the place of the chunk's own.
  void run(Chunk& chunk, const internal::LevelRange* range = nullptr);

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
  [[nodiscard]] internal::CopyRoute route_for(const Chunk& chunk) const;
  void upload(const Chunk& chunk, internal::Memory to);
  void run_stages(Chunk& chunk, const internal::Stages& stages);

  ImageTask& task_;
  internal::Device& device_;
  ChunkFilter filter_;
  std::map<std::pair<internal::Index, bool>, std::shared_ptr<FilterPlan>> plans_;
  DeviceBuffer input_;
  DeviceBuffer output_;
  DeviceBuffer scratch_;
  DeviceBuffer meters_;
  std::unique_ptr<internal::Queue> queue_;  // Last, so that it finishes before the memory is freed.
};

}  // namespace bandwright::cli
