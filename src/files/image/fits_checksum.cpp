#include "files/image/fits_checksum.h"

#include <algorithm>
#include <array>

#include "files/text.h"

namespace bandwright::internal {

void FitsChecksum::add(std::span<const std::byte> bytes) {
  std::array<std::uint64_t, 4> lanes{};
  const std::size_t whole = bytes.size() / 4 * 4;
  for (std::size_t i = 0; i < whole; i += 4) {
    for (std::size_t lane = 0; lane < 4; ++lane) lanes[lane] += std::to_integer<unsigned>(bytes[i + lane]);
  }
  for (std::size_t i = whole; i < bytes.size(); ++i) lanes[i % 4] += std::to_integer<unsigned>(bytes[i]);
  for (std::size_t lane = 0; lane < 4; ++lane) {
    total_ = sum() + (lanes[lane] % 0xFFFF'FFFF << 8 * (3 - (count_ + lane) % 4));
  }
  count_ += bytes.size();
}

std::uint32_t FitsChecksum::sum() const {
  std::uint64_t sum = total_;
  while (sum >> 32 != 0) sum = (sum & 0xFFFF'FFFF) + (sum >> 32);
  return static_cast<std::uint32_t>(sum);
}

std::string FitsChecksum::complement() const {
  const auto is_allowed = [](char character) { return is_digit(character) || is_letter(character); };
  // Each byte is spread over the same place in four words.
  std::string text(16, '0');
  for (int place = 0; place < 4; ++place) {
    const unsigned byte = ~sum() >> 8 * (3 - place) & 0xFF;
    for (int word = 0; word < 4; ++word)
      text[4 * word + place] = static_cast<char>('0' + byte / 4 + (word == 0 ? byte % 4 : 0));
    for (const int word : {0, 2}) {
      char &one = text[4 * word + place], &other = text[4 * word + 4 + place];
      for (; !is_allowed(one) || !is_allowed(other); --other) ++one;
    }
  }
  // The value begins in the last byte of a word.
  std::ranges::rotate(text, text.end() - 1);
  return text;
}

}  // namespace bandwright::internal
