#include "files/signature.h"

#include <algorithm>
#include <array>

#include "files/byte_order.h"

namespace bandwright::internal {
namespace {

using namespace std::string_view_literals;

struct Pattern {
  Signature signature;
  std::string_view start;
  std::size_t offset = 0;  ///< Of a second mark, where the first is shared or could be a word.
  std::string_view mark;
};

constexpr Index kPatternBytes = 40;

constexpr auto kPatterns = std::to_array<Pattern>({
    {Signature::wav, "RIFF", 8, "WAVE"},
    {Signature::wav, "RF64", 8, "WAVE"},
    {Signature::wav, "BW64", 8, "WAVE"},
    {Signature::w64, "riff\x2E\x91\xCF\x11", 24, "wave"},
    {Signature::flac, "fLaC"},
    {Signature::ogg_flac, "OggS", 28, "\177FLAC"},
    {Signature::ogg, "OggS"},
    {Signature::big_endian_wav, "RIFX", 8, "WAVE"},
    {Signature::aiff, "FORM", 8, "AIFF"},
    {Signature::aiff, "FORM", 8, "AIFC"},
    {Signature::caf, "caff", 8, "desc"},
    {Signature::au, ".snd"},
    {Signature::au, "dns."},
    {Signature::id3_tag, "ID3\2\0"sv},
    {Signature::id3_tag, "ID3\3\0"sv},
    {Signature::id3_tag, "ID3\4\0"sv},
    {Signature::other_sound, "NIST_1A"},
    {Signature::other_sound, "Creative Voice File"},
    {Signature::other_sound, "MATLAB 5.0 MAT-file"},
    {Signature::other_sound, "PVF1\n"},
    {Signature::other_sound, " paf\0"sv},
    {Signature::other_sound, "fap \0"sv},
    {Signature::other_sound, "FORM", 8, "8SVX"},
    {Signature::other_sound, "FORM", 8, "16SV"},
});

}  // namespace

Signature peek_signature(InputFile& file) {
  const std::string_view bytes = file.peek(kPatternBytes);
  const auto* found = std::ranges::find_if(kPatterns, [&](const Pattern& pattern) {
    return bytes.starts_with(pattern.start) && has_at(bytes, pattern.offset, pattern.mark);
  });
  if (found != kPatterns.end()) return found->signature;
  return from_big_endian(bytes.substr(0, 2)) >= 0xFFE0 ? Signature::maybe_mpeg : Signature::none;
}

void drop_id3_tags(InputFile& file) {
  constexpr Index kHeaderBytes = 10;
  constexpr int kHasFooter = 0x10;
  constexpr Index kPaddingStep = 4096;
  while (peek_signature(file) == Signature::id3_tag) {
    const std::string header = file.read(kHeaderBytes);
    if (std::ssize(header) < kHeaderBytes) break;
    Index size = 0;
    for (const char seven_bits : header.substr(6)) size = size << 7 | (seven_bits & 0x7F);
    file.skip(size + ((header[5] & kHasFooter) != 0 ? kHeaderBytes : 0));
    // Some taggers do not count their padding.
    while (file.peek(1) == "\0"sv) {
      const std::string_view next = file.peek(kPaddingStep);
      file.read(static_cast<Index>(std::min(next.find_first_not_of('\0'), next.size())));
    }
  }
  file.forget_start();
}

}  // namespace bandwright::internal
