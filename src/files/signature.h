#pragma once

#include <cstdint>

#include "files/input_file.h"

namespace bandwright::internal {

enum class Signature : std::uint8_t {
  none,  ///< Includes sound whose mark is so short that text or bare samples can begin with it, as MP3's is.
  wav,   ///< With RF64 and BW64.
  w64,
  flac,
  ogg_flac,
  ogg,
  big_endian_wav,
  aiff,
  caf,
  au,
  id3_tag,
  other_sound,
};

/// What the next bytes of `file` say that it is. They stay unread.
Signature peek_signature(InputFile& file);

/// Makes `file` begin after the ID3 tags that taggers put in front of any type of sound.
void drop_id3_tags(InputFile& file);

}  // namespace bandwright::internal
