#include "files/samples.h"

#include <algorithm>

namespace bandwright::internal {
namespace {

template <class Value>
Value load(const std::byte* bytes) {
  Value value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

/// A float is not finite if its exponent is all ones, which is when adding 1 to it carries into the sign.
/// The first loop has neither branch nor comparison, so that it vectorises on any instruction set.
template <class Bits, int kFractionBits>
std::optional<Index> find_full_exponent(std::span<const std::byte> samples) {
  constexpr Bits kSign = Bits{1} << (8 * sizeof(Bits) - 1);
  const auto carry = [&](std::size_t index) -> Bits {
    return (load<Bits>(samples.data() + index * sizeof(Bits)) & ~kSign) + (Bits{1} << kFractionBits);
  };
  Bits carries = 0;
  for (std::size_t index = 0; index < samples.size() / sizeof(Bits); ++index) carries |= carry(index);
  if ((carries & kSign) == 0) return std::nullopt;
  Index first = 0;
  while ((carry(first) & kSign) == 0) ++first;
  return first;
}

template <std::size_t kBytes>
void reverse_each(std::span<std::byte> samples) {
  for (std::size_t first = 0; first < samples.size(); first += kBytes) {
    std::reverse(samples.data() + first, samples.data() + first + kBytes);
  }
}

template <SampleFormat kFormat>
void load_each(std::span<const std::byte> samples, std::span<double> values) {
  constexpr std::size_t kBytes = bytes_of(kFormat);
  for (std::size_t i = 0; i < samples.size() / kBytes; ++i)
    values[i] = load_sample(&samples[i * kBytes], kFormat);
}

}  // namespace

double load_sample(const std::byte* sample, SampleFormat format) {
  switch (format) {
    case SampleFormat::s16: return load_integer<2>(sample) * 0x1p-15;
    case SampleFormat::s24: return load_integer<3>(sample) * 0x1p-23;
    case SampleFormat::s32: return load_integer<4>(sample) * 0x1p-31;
    case SampleFormat::f32: return load<float>(sample);
    default: return load<double>(sample);
  }
}

void load_samples(std::span<const std::byte> samples, SampleFormat format, std::span<double> values) {
  switch (format) {
    case SampleFormat::s16: load_each<SampleFormat::s16>(samples, values); break;
    case SampleFormat::s24: load_each<SampleFormat::s24>(samples, values); break;
    case SampleFormat::s32: load_each<SampleFormat::s32>(samples, values); break;
    case SampleFormat::f32: load_each<SampleFormat::f32>(samples, values); break;
    default: load_each<SampleFormat::f64>(samples, values);
  }
}

std::size_t take_bytes(std::span<const std::byte>& unread, std::span<std::byte> room) {
  const std::size_t count = std::min(unread.size(), room.size());
  std::ranges::copy(unread.first(count), room.begin());
  unread = unread.subspan(count);
  return count;
}

std::optional<Index> find_non_finite(std::span<const std::byte> samples, SampleFormat format) {
  switch (format) {
    case SampleFormat::f32: return find_full_exponent<std::uint32_t, 23>(samples);
    case SampleFormat::f64: return find_full_exponent<std::uint64_t, 52>(samples);
    default: return std::nullopt;
  }
}

void reverse_bytes(std::span<std::byte> samples, SampleFormat format) {
  switch (bytes_of(format)) {
    case 2: reverse_each<2>(samples); break;
    case 3: reverse_each<3>(samples); break;
    case 4: reverse_each<4>(samples); break;
    default: reverse_each<8>(samples);
  }
}

}  // namespace bandwright::internal
