#pragma once

#include <cstdint>

#include "files/input_file.h"

namespace bandwright::internal {

enum class Signature : std::uint8_t {
  none,        ///< Includes some rare types of sound whose marks are too short to trust.
  maybe_mpeg,  ///< The mark is eleven set bits, which bare samples often begin with too.
  wav,         ///< With RF64 and BW64.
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

constexpr bool is_surely_sound(Signature signature) {
  return signature != Signature::none && signature != Signature::maybe_mpeg;
}

/// What the next bytes of `file` say that it is. They stay unread.
Signature peek_signature(InputFile& file);

/// Makes `file` begin after the ID3 tags that taggers put in front of any type of sound.
void drop_id3_tags(InputFile& file);

}  // namespace bandwright::internal
