// Takes an input's planes through memory a few at a time, while others are being read and written.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "image_task.h"
#include "run/scheduler.h"

namespace bandwright::cli {

/// How an input is cut up. It depends on the pictures alone, never on the threads or the device.
struct Chunking {
  internal::Index planes = 1;  ///< In every chunk but perhaps the last.
  internal::Index count = 1;
  internal::Index input_plane_bytes = 0;
  internal::Index output_plane_bytes = 0;  ///< 0 where a result replaces its input, or there is none.
  int slots = 1;                           ///< The chunks that are in memory at once.

  /// Of one chunk, and of all the slots. A header may promise more than an integer can count.
  [[nodiscard]] double chunk_bytes() const;
  [[nodiscard]] double bytes() const { return slots * chunk_bytes(); }
  /// The slots of each of several devices. These depend on the machine's memory, but change no chunk.
  [[nodiscard]] int sharing_slots() const;
};

/// No chunk ends within a run of `together` planes, which must divide the input's.
Chunking cut_into_chunks(const internal::ImageInfo& input, internal::Index output_plane_bytes = 0,
                         internal::Index together = 1);

/// Whole planes in host memory.
struct Chunk {
  internal::Index first_plane = 0;
  internal::Index planes = 0;
  std::span<std::byte> input;
  std::span<std::byte> output;  ///< The same as `input` if the chunking has no bytes for it.
  bool has_missing = false;     ///< Whether a colour is NaN or infinite.
  bool is_pinned = false;
  /// Takes the share of this chunk that is done. Empty if no one is watching.
  std::function<void(double share)> progress;

  // What its computing finds out. Each chunk begins with none of it.
  ImageMeasures measures;  ///< Only the times and the plans.
  std::vector<internal::Meter> meters;
  internal::LevelRange range;
};

using PlaneSink = std::function<void(std::span<const std::byte> whole_planes)>;

/// The functions come in this order for each chunk, on any thread. Only `compute` is needed.
struct ChunkPass {
  std::string activity;  ///< For the progress bar, such as "Filtering".
  bool is_slow = false;  ///< Whether even one chunk deserves a bar.
  /// Makes a device ready, and returns how many chunks it can compute at once. Without it, one, and in order.
  std::function<int(internal::Device&)> prepare;
  std::function<void(const Chunk&)> inspect;  ///< One at a time, and in order.
  std::function<void(Chunk&, const internal::Seat&)> compute;
  std::function<void(const Chunk&)> collect;  ///< One at a time and in order, as is the next.
  PlaneSink deliver;                          ///< Takes each chunk's output.
};

/// Reads the whole input once, and adds the times to the task's measures. Returns each device's share.
std::vector<internal::DeviceShare> stream_chunks(ImageTask& task, const internal::Team& team,
                                                 const Chunking& chunking, const ChunkPass& pass);

}  // namespace bandwright::cli
