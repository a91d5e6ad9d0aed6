// Headers of the file types that hold bare samples. None has a date in it, so outputs repeat to the byte.
#pragma once

#include <cstdint>
#include <string>

#include "files/tags.h"
#include "run/source.h"

namespace bandwright::internal {

enum class PcmType : std::uint8_t {
  wav,           ///< Declares an unknown size where the true one does not fit.
  growable_wav,  ///< WAV with room for the header of RF64, which it becomes past 4 GiB.
  rf64,
  w64,
  aiff,  ///< AIFF-C for floats.
  aifc,
};

constexpr bool is_aiff(PcmType type) { return type == PcmType::aiff || type == PcmType::aifc; }

/// The chunks that carry `tags` after the samples. W64 has none.
std::string pcm_trailer(PcmType type, const Tags& tags);

/// All that precedes the samples. Its size does not depend on `shape.frames`, so it can be written again
/// once they are counted.
std::string pcm_header(PcmType type, const StreamShape& shape, Index trailer_bytes = 0);

/// Whether the header can state a length of `frames`.
bool can_count(PcmType type, const StreamShape& shape, Index frames, Index trailer_bytes);

}  // namespace bandwright::internal
