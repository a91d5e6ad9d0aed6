// The differences between samples in memory and in files.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "files/image/image.h"
#include "files/number_type.h"

namespace bandwright::internal {

/// How much a writer converts at a time. It stays in cache until it is written.
constexpr Index kPieceBytes = 1 << 18;

/// For bytes that are aligned for the type.
template <class Sample>
std::span<Sample> samples_in(std::span<std::byte> bytes) {
  return {reinterpret_cast<Sample*>(bytes.data()), bytes.size() / sizeof(Sample)};
}

inline Index row_bytes(const ImageInfo& info) { return info.width * info.channels * bytes_of(info.type); }

/// The narrowest that has `bits`, which are at most 32.
constexpr PixelType integer_type(int bits, bool is_signed) {
  using enum PixelType;
  if (is_signed) return bits <= 8 ? s8 : bits <= 16 ? s16 : s32;
  return bits <= 8 ? u8 : bits <= 16 ? u16 : u32;
}

/// For samples of 1, 2, 4 or 8 bytes, at any alignment.
void swap_byte_order(std::span<std::byte> samples, int sample_bytes);

/// Turns signed integers into unsigned ones that are higher by half their range, and back.
void flip_sign_bits(std::span<std::byte> samples, int sample_bytes);

/// Turns 64-bit integers into doubles in place. Throws at one that would change, naming the file.
void integers_to_doubles(std::string_view name, WideInteger type, std::span<std::byte> samples);

NumberType stored_type(const ImageInfo& info);

struct SampleCoding {
  bool is_planar = false;  ///< A plane's channels follow each other.
  bool flips_sign = false;
  bool is_big_endian = false;
};

/// Gives `write` whole planes as the `stored_type`, piece by piece.
void store_samples(const ImageInfo& info, SampleCoding coding, std::span<const std::byte> samples,
                   const std::function<void(std::span<const std::byte>)>& write);

}  // namespace bandwright::internal
