#include "files/pcm_header.h"

#include <algorithm>
#include <bit>

#include "files/byte_order.h"
#include "files/wav_constants.h"

namespace bandwright::internal {
namespace {

using namespace std::string_literals;

constexpr Index kDs64Bytes = 28;

Index data_bytes(const StreamShape& shape) { return shape.frames.value_or(0) * shape.frame_bytes(); }
int bits_of(SampleFormat format) { return 8 * bytes_of(format); }

/// The body of a `fmt ` chunk.
std::string wave_format(const StreamShape& shape, bool extensible) {
  const Index tag = is_float(shape.format) ? kFloatTag : kIntegerTag;
  const std::string bits = little_endian(bits_of(shape.format), 2);
  const Index bytes_per_second = std::min(shape.rate * shape.frame_bytes(), kLargestRiffSize);
  std::string format = little_endian(extensible ? kExtensibleTag : tag, 2) +
                       little_endian(shape.channels, 2) + little_endian(shape.rate, 4) +
                       little_endian(bytes_per_second, 4) + little_endian(shape.frame_bytes(), 2) + bits;
  if (!extensible) return format;
  const std::string mask = little_endian(shape.channel_mask, 4);
  const std::string extension = bits + mask + little_endian(tag, 2) + std::string(kSubformatSuffix);
  return format + little_endian(extension.size(), 2) + extension;
}

std::string padded(const std::string& body) { return body + std::string(body.size() % 2, '\0'); }

std::string riff_chunk(const std::string& name, const std::string& body) {
  return name + little_endian(body.size(), 4) + padded(body);
}

std::string wav_header(PcmType type, const StreamShape& shape, Index trailer_bytes) {
  const bool extensible = shape.channels > 2 || bits_of(shape.format) > 16 || !is_usual_mask(shape);
  std::string chunks = riff_chunk("fmt ", wave_format(shape, extensible));
  if (is_float(shape.format)) {
    chunks += riff_chunk("fact", little_endian(std::min(shape.frames.value_or(0), kLargestRiffSize), 4));
  }
  const Index room = type == PcmType::wav ? 0 : 8 + kDs64Bytes;
  const Index riff_bytes = 4 + room + std::ssize(chunks) + 8 + round_up(data_bytes(shape), 2) + trailer_bytes;
  const bool fits = riff_bytes < kLargestRiffSize;
  const std::string unknown = little_endian(kLargestRiffSize, 4);

  if (type == PcmType::rf64 || (type == PcmType::growable_wav && !fits)) {
    const std::string sizes = little_endian(shape.frames ? riff_bytes : 0, 8) +
                              little_endian(data_bytes(shape), 8) +
                              little_endian(shape.frames.value_or(0), 8) + little_endian(0, 4);
    return "RF64" + unknown + "WAVE" + riff_chunk("ds64", sizes) + chunks + "data" + unknown;
  }
  if (room > 0) chunks = riff_chunk("JUNK", std::string(kDs64Bytes, '\0')) + chunks;
  if (!shape.frames || !fits) return "RIFF" + unknown + "WAVE" + chunks + "data" + unknown;
  return "RIFF" + little_endian(riff_bytes, 4) + "WAVE" + chunks + "data" +
         little_endian(data_bytes(shape), 4);
}

std::string w64_header(const StreamShape& shape) {
  constexpr Index kChunkHeaderBytes = 24;
  const std::string riff = "riff\x2E\x91\xCF\x11\xA5\xD6\x28\xDB\x04\xC1\x00\x00"s;
  const std::string suffix = "\xF3\xAC\xD3\x11\x8C\xD1\x00\xC0\x4F\x8E\xDB\x8A"s;
  // Never extensible, since libsndfile would take floats for integers.
  const std::string format = wave_format(shape, false);
  const std::string chunks = "wave" + suffix + "fmt " + suffix +
                             little_endian(kChunkHeaderBytes + format.size(), 8) + format + "data" + suffix +
                             little_endian(kChunkHeaderBytes + data_bytes(shape), 8);
  return riff + little_endian(kChunkHeaderBytes + std::ssize(chunks) + data_bytes(shape), 8) + chunks;
}

/// An 80-bit float: a biased exponent, and a significand that keeps its leading one.
std::string extended_float(int positive) {
  constexpr int kBias = 16383;
  const auto value = static_cast<std::uint64_t>(positive);
  const int zeros = std::countl_zero(value);
  return big_endian(kBias + 63 - zeros, 2) + big_endian(value << zeros, 8);
}

std::string aiff_header(PcmType type, const StreamShape& shape, Index trailer_bytes) {
  constexpr std::uint32_t kAifcVersion = 0xA2805140;
  std::string common = big_endian(shape.channels, 2) + big_endian(shape.frames.value_or(0), 4) +
                       big_endian(bits_of(shape.format), 2) + extended_float(shape.rate);
  std::string chunks = "AIFF";
  if (type == PcmType::aifc || is_float(shape.format)) {
    chunks = "AIFCFVER" + big_endian(4, 4) + big_endian(kAifcVersion, 4);
    common += is_float(shape.format) ? "fl" + std::to_string(bits_of(shape.format)) : "NONE";
    common += big_endian(0, 2);  // The encoding's name: empty, and padded.
  }
  const std::string offset_and_block = big_endian(0, 8);
  chunks += "COMM" + big_endian(common.size(), 4) + common + "SSND" +
            big_endian(std::ssize(offset_and_block) + data_bytes(shape), 4) + offset_and_block;
  return "FORM" + big_endian(std::ssize(chunks) + round_up(data_bytes(shape), 2) + trailer_bytes, 4) + chunks;
}

}  // namespace

std::string pcm_trailer(PcmType type, const Tags& tags) {
  const std::string id3 = type == PcmType::w64 ? "" : id3_bytes(tags);
  if (id3.empty()) return {};
  if (is_aiff(type)) return "ID3 " + big_endian(id3.size(), 4) + padded(id3);
  // Some programs read only INFO, which holds only a few fields.
  const std::string info = info_list_bytes(tags);
  return (info.empty() ? "" : riff_chunk("LIST", info)) + riff_chunk("id3 ", id3);
}

std::string pcm_header(PcmType type, const StreamShape& shape, Index trailer_bytes) {
  switch (type) {
    case PcmType::w64: return w64_header(shape);
    case PcmType::aiff:
    case PcmType::aifc: return aiff_header(type, shape, trailer_bytes);
    default: return wav_header(type, shape, trailer_bytes);
  }
}

bool can_count(PcmType type, const StreamShape& shape, Index frames, Index trailer_bytes) {
  if (type == PcmType::growable_wav || type == PcmType::rf64 || type == PcmType::w64) return true;
  return std::ssize(pcm_header(type, shape, 0)) - 8 + round_up(frames * shape.frame_bytes(), 2) +
             trailer_bytes <
         kLargestRiffSize;
}

}  // namespace bandwright::internal
