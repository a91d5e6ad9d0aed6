#include "files/image/sample_bytes.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <vector>

#include "core/fail.h"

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

void write_samples(OutputFile& file, const ImageInfo& info, std::span<const std::byte> samples) {
  if (!info.wide_integer) {
    file.write(samples);
    return;
  }
  std::vector<std::byte> piece;
  for (; !samples.empty(); samples = samples.subspan(piece.size())) {
    piece.assign(samples.begin(), samples.begin() + std::min(kPieceBytes, std::ssize(samples)));
    if (info.wide_integer == WideInteger::s64) {
      change_each<double>(piece, saturated<std::int64_t>);
    } else {
      change_each<double>(piece, saturated<std::uint64_t>);
    }
    file.write(piece);
  }
}

}  // namespace bandwright::internal
