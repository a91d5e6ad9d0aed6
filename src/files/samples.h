// Packed samples at any alignment.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>

#include "core/integers.h"
#include "core/sample_format.h"

namespace bandwright::internal {

template <int kBytes>
std::int32_t load_integer(const std::byte* sample) {
  std::uint32_t bits = 0;
  for (int i = 0; i < kBytes; ++i)
    bits |= std::to_integer<std::uint32_t>(sample[i]) << (8 * (4 - kBytes + i));
  return static_cast<std::int32_t>(bits) >> (8 * (4 - kBytes));
}

/// Stores the low bytes.
template <int kBytes>
void store_integer(std::int32_t value, std::byte* sample) {
  std::memcpy(sample, &value, kBytes);
}

/// At full scale 1.
double load_sample(const std::byte* sample, SampleFormat format);

/// The same for all of `samples`, into the start of `values`.
void load_samples(std::span<const std::byte> samples, SampleFormat format, std::span<double> values);

/// Moves as many bytes as fit from the start of `unread` to `room`, and returns their count.
std::size_t take_bytes(std::span<const std::byte>& unread, std::span<std::byte> room);

/// The index of the first NaN or infinity.
std::optional<Index> find_non_finite(std::span<const std::byte> samples, SampleFormat format);

/// Turns little-endian samples into big-endian ones, and back.
void reverse_bytes(std::span<std::byte> samples, SampleFormat format);

}  // namespace bandwright::internal
