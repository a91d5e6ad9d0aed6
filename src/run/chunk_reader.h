#pragma once

#include <cstddef>
#include <optional>

#include "plan/schedule.h"
#include "run/chunk_worker.h"
#include "run/source.h"

namespace bandwright::internal {

/// Cuts a source into chunks that each carry their own history, and so can be computed in any order.
class ChunkReader {
 public:
  /// The output is the result's frames from `skip` on, and has as many as the input plus `extra`.
  ChunkReader(Source& source, const Schedule& schedule, Index skip, Index extra)
      : source_(source), chunk_(schedule.chunk), history_(schedule.history), skip_(skip), extra_(extra) {}

  /// Puts the input of the next chunk that has any output in `buffer`. The last call's buffer, which may
  /// be the same, must be unchanged.
  std::optional<Chunk> read(std::byte* buffer);

  [[nodiscard]] Index frames_read() const { return frames_read_; }

 private:
  Chunk read_any(std::byte* buffer);

  Source& source_;
  Index chunk_;
  Index history_;
  Index skip_;
  Index extra_;

  Index next_frame_ = 0;
  Index frames_read_ = 0;
  bool source_ended_ = false;
  const std::byte* last_buffer_ = nullptr;
  Span last_input_;
};

}  // namespace bandwright::internal
