#pragma once

#include <cstddef>

#include "plan/launch.h"

namespace bandwright::internal {

/// Lines of samples in the host's memory. Strides count samples.
struct HostLines {
  std::byte* data = nullptr;
  Index sample_bytes = 0;
  Index lines = 0;
  Index line_stride = 0;
  Index frame_stride = 1;
  Span frames;  ///< Where they lie on the time line.

  /// With no gaps.
  static HostLines dense(std::byte* data, Index sample_bytes, Index lines, Span frames, bool interleaved);

  /// Whether the samples of a frame lie closer together than those of a line.
  [[nodiscard]] bool is_by_frame() const;
  /// Whether each frame is one run of bytes, which follows the one before.
  [[nodiscard]] bool is_interleaved() const {
    return frame_stride == lines && (line_stride == 1 || lines == 1);
  }
  /// Those of its frames that are within `wanted`.
  [[nodiscard]] HostLines within(Span wanted) const;
  [[nodiscard]] std::size_t dense_bytes() const { return lines * frames.count * sample_bytes; }
  /// The same layout in other memory.
  [[nodiscard]] Operand operand_in(Memory memory) const {
    return {.memory = memory, .line_stride = line_stride, .frame_stride = frame_stride, .frames = frames};
  }
};

/// Copies the frames that both have.
void copy_lines(const HostLines& from, const HostLines& to);

}  // namespace bandwright::internal
