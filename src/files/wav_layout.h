// Reads the header of WAV, RF64 and W64 without seeking, so that pipes work too.
#pragma once

#include <optional>

#include "files/input_file.h"
#include "run/source.h"

namespace bandwright::internal {

struct WavLayout {
  StreamShape shape;
  bool is_eight_bit = false;  ///< The file has unsigned bytes, although `shape.format` is `s16`.
  Index end = 0;              ///< The position after the last chunk, by the header's account.

  [[nodiscard]] Index stored_frame_bytes() const {
    return is_eight_bit ? shape.channels : shape.frame_bytes();
  }
};

/// Leaves `file` at its first sample. Nothing if the samples are other than plain integers or floats.
/// Throws if a file is shorter than its header says, whatever its samples are.
std::optional<WavLayout> read_wav_layout(InputFile& file);

/// Whether the bytes after the last whole frame are just the one that pads an odd chunk.
constexpr bool is_pad_byte(Index whole_bytes, Index spare_bytes) {
  return whole_bytes % 2 == 1 && spare_bytes == 1;
}

}  // namespace bandwright::internal
