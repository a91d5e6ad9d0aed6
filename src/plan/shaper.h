// What can be done to one sample at a time.
#pragma once

#include <cstdint>

namespace bandwright::internal {

/// With L for `level`. What is not finite stays so, and is not limited to a value that would look right.
struct Shaper {
  enum class Kind : std::uint8_t {
    hard_limit,  ///< clamp(x, -L, L).
    soft_limit,  ///< L (s - s^3 / 6.75), with s = clamp(x / L, -1.5, 1.5).
    quantise,    ///< The nearest multiple of L, which is a power of two.
    dither,  ///< The same, after adding L times the noise that `Dither::tpdf` would give line -1 - `noise`.
  };

  Kind kind = Kind::hard_limit;
  std::int32_t line = 0;
  double level = 1;
  /// Dithers with different numbers, from 0, have noise that is independent, also of an encode's.
  std::int32_t noise = 0;
};

inline bool is_limiter(const Shaper& shaper) {
  return shaper.kind == Shaper::Kind::hard_limit || shaper.kind == Shaper::Kind::soft_limit;
}

/// A ShapePass has a Shaper's kind in this many low bits of its term, and its `noise` above them.
constexpr int kShaperKindBits = 2;

}  // namespace bandwright::internal
