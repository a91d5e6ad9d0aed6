#pragma once

#include <cstddef>
#include <span>

#include "run/report.h"
#include "run/transfer_buffer.h"
#include "run/workspace.h"

namespace bandwright::internal {

struct Chunk {
  Span frames;  ///< Its place on the time line.
  Span input;   ///< The frames at hand, history included.
  Span output;  ///< The frames wanted, within `frames`.
};

/// Takes one chunk at a time of interleaved frames to the device, through the program and back.
class ChunkWorker {
 public:
  ChunkWorker(const Program& program, const QueueOptions& options);

  /// The memory that one of these needs on the host or the device, roughly.
  static std::size_t footprint(const Schedule& schedule);

  /// Where a chunk's input goes.
  [[nodiscard]] std::byte* input() const { return input_.host(); }

  /// Returns the chunk's output, which lasts until the next call.
  std::span<const std::byte> compute(const Chunk& chunk);

  /// Adds the last chunk's meters and times.
  void add_to(Report& report) const;

 private:
  const Schedule& schedule_;
  TransferBuffer input_;
  TransferBuffer output_;
  TransferBuffer meters_;
  Workspace workspace_;  // After the buffers, so that its work ends before they go.
};

}  // namespace bandwright::internal
