#include "files/truncation.h"

#include "core/fail.h"
#include "files/byte_order.h"
#include "files/sound_faults.h"

namespace bandwright::internal {
namespace {

/// A container of chunks: a name of four bytes, a big-endian size, and a body.
struct Chunks {
  Index first = 0;
  Index size_bytes = 0;
  Index alignment = 1;
  std::string_view sound_name;
};

constexpr Chunks kBigEndianWav{.first = 12, .size_bytes = 4, .alignment = 2, .sound_name = "data"};
constexpr Chunks kAiff{.first = 12, .size_bytes = 4, .alignment = 2, .sound_name = "SSND"};
constexpr Chunks kCaf{.first = 8, .size_bytes = 8, .alignment = 1, .sound_name = "data"};

/// Programs that write to a pipe declare all ones or, like SoX, a little under 2 GiB.
bool is_placeholder(Index size) {
  const auto is_near = [&](Index placeholder) {
    return size > placeholder - 1024 && size <= placeholder + 8;
  };
  return size < 0 || size == 0xFFFFFFFF || is_near(0x7F000000) || is_near(0x7FFFF000);
}

void require_sound_chunk(const InputFile& file, Index file_size, const Chunks& chunks) {
  const Index header_bytes = 4 + chunks.size_bytes;
  for (Index offset = chunks.first;;) {
    const std::string header = file.read_at(offset, header_bytes);
    if (std::ssize(header) < header_bytes) break;
    const auto size = static_cast<Index>(from_big_endian(header.substr(4)));
    offset += header_bytes;
    if (header.starts_with(chunks.sound_name)) {
      if (!is_placeholder(size)) require_bytes(file, offset, size);
      return;
    }
    if (size < 0 || size > file_size - offset) break;
    offset += size;
    // Some programs forget the padding.
    if (file.read_at(offset, 4) != chunks.sound_name) offset = round_up(offset, chunks.alignment);
  }
  fail_before_samples(file);
}

void require_au_samples(const InputFile& file) {
  const std::string header = file.read_at(0, 12);
  if (header.size() < 12) fail_before_samples(file);
  const auto number = header.starts_with(".snd") ? from_big_endian : from_little_endian;
  const auto size = static_cast<Index>(number(header.substr(8, 4)));
  if (!is_placeholder(size)) require_bytes(file, static_cast<Index>(number(header.substr(4, 4))), size);
}

/// Follows the pages to one that closes the stream.
void require_last_ogg_page(const InputFile& file, Index file_size) {
  constexpr Index kHeaderBytes = 27;
  constexpr Index kMostSegments = 255;
  constexpr int kOpensStream = 2;
  constexpr int kClosesStream = 4;
  bool closed = false;
  for (Index offset = 0; offset < file_size;) {
    const std::string page = file.read_at(offset, kHeaderBytes + kMostSegments);
    if (std::ssize(page) < kHeaderBytes) break;
    if (!page.starts_with("OggS")) {
      if (closed) break;  // A tag.
      fail_damaged(file, fmt::format("no Ogg page begins at byte {}", offset));
    }
    if (closed && (page[5] & kOpensStream) != 0) {
      fail(ErrorCode::unsupported, "{}: chains several Ogg streams; convert it to WAV or FLAC", file.name());
    }
    const Index segments = static_cast<unsigned char>(page[kHeaderBytes - 1]);
    offset += kHeaderBytes + segments;
    for (const char length : page.substr(kHeaderBytes, segments))
      offset += static_cast<unsigned char>(length);
    closed = (page[5] & kClosesStream) != 0 && offset <= file_size;
  }
  if (!closed) fail_truncated(file, "its last Ogg page is missing");
}

/// Most encoders put a Xing header, with the size of the stream, in the first MP3 frame.
void require_mp3_bytes(const InputFile& file) {
  constexpr int kHasFrames = 1;
  constexpr int kHasBytes = 2;
  const std::string frame = file.read_at(0, 52);
  if (frame.size() < 52) return;
  // Its place depends on the MPEG version and the channels.
  for (const std::size_t offset : {13, 21, 36}) {
    if (!has_at(frame, offset, "Xing") && !has_at(frame, offset, "Info")) continue;
    const char flags = frame[offset + 7];
    if ((flags & kHasBytes) == 0) return;
    const std::size_t field = offset + ((flags & kHasFrames) != 0 ? 12 : 8);
    // Some encoders count the tags too, which are no longer in sight.
    require_bytes(file, 0, static_cast<Index>(from_big_endian(frame.substr(field, 4))) - file.start());
  }
}

}  // namespace

void require_complete(const InputFile& file, Signature signature) {
  const auto size = file.size();
  if (!size) return;
  switch (signature) {
    case Signature::big_endian_wav: require_sound_chunk(file, *size, kBigEndianWav); break;
    case Signature::aiff: require_sound_chunk(file, *size, kAiff); break;
    case Signature::caf: require_sound_chunk(file, *size, kCaf); break;
    case Signature::au: require_au_samples(file); break;
    case Signature::ogg:
    case Signature::ogg_flac: require_last_ogg_page(file, *size); break;
    case Signature::maybe_mpeg: require_mp3_bytes(file); break;
    default: break;
  }
}

}  // namespace bandwright::internal
