// The checksum of the FITS standard: the ones' complement sum of big-endian words of 32 bits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

namespace bandwright::internal {

class FitsChecksum {
 public:
  /// In pieces of any length.
  void add(std::span<const std::byte> bytes);
  [[nodiscard]] std::uint32_t sum() const;
  /// The 16 characters that, in the place of as many zeros in a CHECKSUM card, bring the sum to all ones.
  [[nodiscard]] std::string complement() const;

 private:
  std::uint64_t total_ = 0;
  std::size_t count_ = 0;
};

}  // namespace bandwright::internal
