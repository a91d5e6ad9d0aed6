#include "files/image/sample_bytes.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

#include "core/fail.h"
#include "files/image/orientation.h"

namespace bandwright::internal {
namespace {

/// Replaces each `From` by what `change` makes of it, which has the same size.
template <class From, class Change>
void change_each(std::span<std::byte> samples, const Change& change) {
  for (std::size_t at = 0; at < samples.size(); at += sizeof(From)) {
    From value;
    std::memcpy(&value, &samples[at], sizeof value);
    const auto changed = change(value);
    static_assert(sizeof changed == sizeof value);
    std::memcpy(&samples[at], &changed, sizeof changed);
  }
}

/// The largest integer rounds up to this, which is the first double past the range.
template <class Integer>
constexpr auto kPastLargest = static_cast<double>(std::numeric_limits<Integer>::max());

template <class Integer>
void to_doubles(std::string_view name, std::span<std::byte> samples) {
  change_each<Integer>(samples, [&](Integer value) {
    const auto real = static_cast<double>(value);
    if (real < kPastLargest<Integer> && static_cast<Integer>(real) == value) return real;
    fail(ErrorCode::unsupported,
         "{}: holds the integer {}, which a 64-bit float cannot hold exactly; convert it to floats first",
         name, value);
  });
}

template <class Integer>
Integer saturated(double value) {
  using Limits = std::numeric_limits<Integer>;
  if (std::isnan(value)) return 0;
  if (value >= kPastLargest<Integer>) return Limits::max();
  return value <= static_cast<double>(Limits::min()) ? Limits::min() : static_cast<Integer>(std::rint(value));
}

void convert(const ImageInfo& info, SampleCoding coding, std::span<std::byte> piece) {
  if (info.wide_integer == WideInteger::s64) change_each<double>(piece, saturated<std::int64_t>);
  if (info.wide_integer == WideInteger::u64) change_each<double>(piece, saturated<std::uint64_t>);
  if (coding.flips_sign) flip_sign_bits(piece, bytes_of(info.type));
  if (coding.is_big_endian) swap_byte_order(piece, bytes_of(info.type));
}

}  // namespace

void swap_byte_order(std::span<std::byte> samples, int sample_bytes) {
  if (sample_bytes == 2) {
    change_each<std::uint16_t>(samples, [](std::uint16_t value) { return __builtin_bswap16(value); });
  } else if (sample_bytes == 4) {
    change_each<std::uint32_t>(samples, [](std::uint32_t value) { return __builtin_bswap32(value); });
  } else if (sample_bytes == 8) {
    change_each<std::uint64_t>(samples, [](std::uint64_t value) { return __builtin_bswap64(value); });
  }
}

void flip_sign_bits(std::span<std::byte> samples, int sample_bytes) {
  const auto flip = [&]<class Word>(Word bit) {
    change_each<Word>(samples, [=](Word value) { return static_cast<Word>(value ^ bit); });
  };
  if (sample_bytes == 1) flip(std::uint8_t{0x80});
  if (sample_bytes == 2) flip(std::uint16_t{0x8000});
  if (sample_bytes == 4) flip(std::uint32_t{1} << 31);
  if (sample_bytes == 8) flip(std::uint64_t{1} << 63);
}

void integers_to_doubles(std::string_view name, WideInteger type, std::span<std::byte> samples) {
  if (type == WideInteger::s64) {
    to_doubles<std::int64_t>(name, samples);
  } else {
    to_doubles<std::uint64_t>(name, samples);
  }
}

NumberType stored_type(const ImageInfo& info) {
  using enum NumberType::Kind;
  if (info.wide_integer)
    return {info.wide_integer == WideInteger::s64 ? signed_integer : unsigned_integer, 8};
  return {is_float(info.type)      ? real
          : is_unsigned(info.type) ? unsigned_integer
                                   : signed_integer,
          bytes_of(info.type)};
}

void store_samples(const ImageInfo& info, SampleCoding coding, std::span<const std::byte> samples,
                   const std::function<void(std::span<const std::byte>)>& write) {
  const Index size = bytes_of(info.type), step = coding.is_planar ? info.channels : 1;
  if (step == 1 && !info.wide_integer && !coding.flips_sign && !coding.is_big_endian) {
    write(samples);
    return;
  }
  // A run is one channel of a plane, or everything.
  const Index span = step == 1 ? std::ssize(samples) : info.plane_bytes(), run = span / size / step;
  std::vector<std::byte> piece;
  for (; !samples.empty(); samples = samples.subspan(span)) {
    for (Index channel = 0; channel < step; ++channel) {
      for (Index done = 0; done < run; done += kPieceBytes / size) {
        const Index count = std::min(kPieceBytes / size, run - done);
        const std::byte* first = &samples[(done * step + channel) * size];
        if (step == 1) {
          piece.assign(first, first + count * size);
        } else {
          piece.resize(count * size);
          gather_plane({first, 0, step}, {.height = 1, .width = count, .type = info.type}, piece.data());
        }
        convert(info, coding, piece);
        write(piece);
      }
    }
  }
}

}  // namespace bandwright::internal
