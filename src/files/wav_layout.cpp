#include "files/wav_layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "files/byte_order.h"
#include "files/sound_faults.h"
#include "files/wav_constants.h"

namespace bandwright::internal {
namespace {

/// Stands for every 64-bit size that no file can have, and leaves room to add to it.
constexpr Index kEndless = Index{1} << 62;
constexpr Index kExtensibleFormatBytes = 40;

Index number_at(std::string_view bytes, std::size_t offset, std::size_t size) {
  return static_cast<Index>(
      std::min<std::uint64_t>(from_little_endian(bytes.substr(offset, size)), kEndless));
}

/// What a header says of the chunks that matter.
struct Header {
  std::string format;  ///< The start of the `fmt ` chunk.
  Index data_bytes = 0;
  Index end = 0;
  bool has_wide_sizes = false;
};

std::string read_whole(InputFile& file, Index count) {
  std::string bytes = file.read(count);
  if (std::ssize(bytes) < count) fail_before_samples(file);
  return bytes;
}

/// W64 differs in its names, which go on for 12 more bytes, and in its sizes, which count the chunk's header.
Header read_header(InputFile& file) {
  const bool is_w64 = file.peek(4) == "riff";
  const Index name_bytes = is_w64 ? 16 : 4;
  const Index size_bytes = is_w64 ? 8 : 4;
  const Index chunk_header_bytes = name_bytes + size_bytes;
  const auto size_in = [&](std::string_view chunk) {
    return std::max<Index>(number_at(chunk, name_bytes, size_bytes) - (is_w64 ? chunk_header_bytes : 0), 0);
  };

  Header header{.end = chunk_header_bytes + size_in(read_whole(file, chunk_header_bytes + name_bytes)),
                .has_wide_sizes = is_w64};
  std::optional<Index> rf64_data_bytes;
  while (true) {
    const std::string chunk = read_whole(file, chunk_header_bytes);
    const Index size = size_in(chunk);
    if (chunk.starts_with("data")) {
      header.data_bytes = size == kLargestRiffSize ? rf64_data_bytes.value_or(size) : size;
      return header;
    }
    const std::string body = read_whole(file, std::min(size, kExtensibleFormatBytes));
    if (chunk.starts_with("fmt ")) header.format = body;
    if (chunk.starts_with("ds64") && size >= 16) {
      header.end = 8 + number_at(body, 0, 8);
      header.has_wide_sizes = true;
      rf64_data_bytes = number_at(body, 8, 8);
    }
    file.skip(size - std::ssize(body));
    // Some programs forget the padding.
    if (const auto next = file.peek(4); next != "data" && next != "fmt ") {
      file.skip(wrap_around(-size, is_w64 ? 8 : 2));
    }
  }
}

/// Whether `size` is what some program declares when it cannot know the length. FFmpeg, SoX, GStreamer and
/// arecord all give 2 or 4 GiB or a little less, and SoX scales what it was given when it changes the format.
bool is_placeholder(Index size) {
  constexpr Index kGibibyte = Index{1} << 30;
  constexpr Index kMargin = Index{1} << 17;
  return round_up(size, kGibibyte) - size < kMargin;
}

/// Tells a `data` chunk that is truly empty, with tags after it, from one whose size was never filled in.
bool another_chunk_follows(InputFile& file, const Header& header) {
  const std::string_view next = file.peek(8);
  const auto is_printable = [](char character) { return character >= ' ' && character <= '~'; };
  return next.size() == 8 && std::ranges::all_of(next.substr(0, 4), is_printable) &&
         header.end < kLargestRiffSize && file.position() + 8 + number_at(next, 4, 4) <= header.end;
}

/// Nothing where the samples run to the end of the input.
std::optional<Index> declared_data_bytes(InputFile& file, const Header& header) {
  const Index size = header.data_bytes;
  if (size == 0) return another_chunk_follows(file, header) ? std::optional<Index>(0) : std::nullopt;
  if (header.has_wide_sizes) return size < kEndless / 2 ? std::optional(size) : std::nullopt;
  const auto file_size = file.size();
  if (size == kLargestRiffSize || (is_placeholder(size) && file_size != header.end)) return std::nullopt;
  // Programs that know no RF64 let the size wrap around at 4 GiB.
  const Index surplus = file_size ? std::max<Index>(*file_size - file.position() - size, 0) : 0;
  return size + round_down(surplus, kLargestRiffSize + 1);
}

std::optional<SampleFormat> plain_format(std::string_view format, Index sample_bytes) {
  Index tag = number_at(format, 0, 2);
  if (tag == kExtensibleTag && has_at(format, 26, kSubformatSuffix)) tag = number_at(format, 24, 2);
  if (tag == kFloatTag && sample_bytes == 4) return SampleFormat::f32;
  if (tag == kFloatTag && sample_bytes == 8) return SampleFormat::f64;
  if (tag != kIntegerTag) return std::nullopt;
  switch (sample_bytes) {
    case 1:
    case 2: return SampleFormat::s16;
    case 3: return SampleFormat::s24;
    case 4: return SampleFormat::s32;
    default: return std::nullopt;
  }
}

}  // namespace

std::optional<WavLayout> read_wav_layout(InputFile& file) {
  const Header header = read_header(file);
  if (header.format.size() < 16) fail_damaged(file, "no format chunk comes before its samples");
  const Index channels = number_at(header.format, 2, 2);
  const Index rate = number_at(header.format, 4, 4);
  const Index frame_bytes = number_at(header.format, 12, 2);
  const Index sample_bytes = divide_up(number_at(header.format, 14, 2), 8);
  if (channels == 0 || rate == 0 || rate > std::numeric_limits<int>::max()) {
    fail_damaged(file, fmt::format("its header gives {} channels at {} Hz", channels, rate));
  }

  const auto data_bytes = declared_data_bytes(file, header);
  if (data_bytes) require_bytes(file, file.position(), *data_bytes);
  const auto format = plain_format(header.format, sample_bytes);
  if (!format || frame_bytes != channels * sample_bytes) return std::nullopt;

  WavLayout layout{
      .shape = {.channels = static_cast<int>(channels), .rate = static_cast<int>(rate), .format = *format},
      .is_eight_bit = sample_bytes == 1,
      .end = header.end};
  if (number_at(header.format, 0, 2) == kExtensibleTag)
    layout.shape.channel_mask = static_cast<std::uint32_t>(number_at(header.format, 20, 4));
  if (data_bytes) {
    layout.shape.frames = *data_bytes / frame_bytes;
  } else if (const auto file_size = file.size()) {
    const Index present = *file_size - file.position();
    const Index spare = present % frame_bytes;
    if (spare != 0 && !is_pad_byte(present - spare, spare))
      fail_truncated(file, "it ends in the middle of a frame");
    layout.shape.frames = present / frame_bytes;
  }
  return layout;
}

}  // namespace bandwright::internal
