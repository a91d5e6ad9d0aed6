#include "files/mpeg_frames.h"

#include <algorithm>
#include <array>
#include <string>

#include "files/byte_order.h"

namespace bandwright::internal {
namespace {

/// Of the MPEG frame that `bytes` begins with. 0 if there is none, or it states no bit rate.
std::size_t mpeg_frame_bytes(std::string_view bytes) {
  constexpr std::array<unsigned, 3> kRates = {44100, 48000, 32000};
  // In kbit/s: MPEG-1's layers I, II and III; then layer I, and the other two, of the later versions.
  constexpr std::array<std::array<unsigned, 16>, 5> kBitRates = {{
      {0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448},
      {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},
      {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
      {0, 32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256},
      {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
  }};
  const auto header = static_cast<unsigned>(from_big_endian(bytes.substr(0, 3)));
  const unsigned version = header >> 11 & 3, layer = 4 - (header >> 9 & 3), rate_index = header >> 2 & 3;
  if (header < 0xFFE000 || version == 1 || layer == 4 || rate_index == 3) return 0;
  const bool is_mpeg1 = version == 3;
  const unsigned bit_rate =
      1000 * kBitRates.at(is_mpeg1 ? layer - 1 : std::min(layer, 2U) + 2).at(header >> 4 & 15);
  if (bit_rate == 0) return 0;
  const unsigned rate = kRates.at(rate_index) / (is_mpeg1 ? 1 : 4 - version), padding = header >> 1 & 1;
  if (layer == 1) return std::size_t{4} * (12 * bit_rate / rate + padding);
  return (layer == 3 && !is_mpeg1 ? 72 : 144) * bit_rate / rate + padding;
}

}  // namespace

bool holds_mpeg_stream(std::string_view bytes) {
  constexpr int kLeastFrames = 8;
  for (; !bytes.empty(); bytes.remove_prefix(1)) {
    std::string_view rest = bytes;
    for (int frames = 1;; ++frames) {
      const std::size_t size = mpeg_frame_bytes(rest);
      if (size == 0) break;
      if (frames == kLeastFrames) return true;
      rest.remove_prefix(std::min(size, rest.size()));
    }
  }
  return false;
}

bool only_seems_mpeg(const InputFile& file) {
  const std::string header = file.read_at(0, 3);
  if (!header.starts_with("\xFF\xFE") && !header.starts_with("\xFF\xFF")) return false;
  const auto frame_bytes = static_cast<Index>(mpeg_frame_bytes(header));
  return frame_bytes == 0 || file.read_at(frame_bytes, 2) != header.substr(0, 2);
}

}  // namespace bandwright::internal
