// The integers in file headers, which are held as strings.
#pragma once

#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace bandwright::internal {

static_assert(std::endian::native == std::endian::little,
              "Samples pass between files and memory as they are");

constexpr std::uint64_t from_big_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (const char byte : bytes) value = value << 8 | static_cast<unsigned char>(byte);
  return value;
}

constexpr std::uint64_t from_little_endian(std::string_view bytes) {
  std::uint64_t value = 0;
  for (std::size_t i = bytes.size(); i-- > 0;) value = value << 8 | static_cast<unsigned char>(bytes[i]);
  return value;
}

/// The low `size` bytes of `value`.
template <std::integral Integer>
std::string little_endian(Integer value, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(static_cast<std::uint64_t>(value) >> (8 * i));
  return bytes;
}

template <std::integral Integer>
std::string big_endian(Integer value, int size) {
  const std::string bytes = little_endian(value, size);
  return {bytes.rbegin(), bytes.rend()};
}

/// False where `bytes` is too short.
constexpr bool has_at(std::string_view bytes, std::size_t offset, std::string_view expected) {
  return offset <= bytes.size() && bytes.substr(offset).starts_with(expected);
}

}  // namespace bandwright::internal
