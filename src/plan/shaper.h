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
    dither,      ///< The same, after adding L times the noise of `Dither::tpdf`.
  };

  Kind kind = Kind::hard_limit;
  std::int32_t line = 0;
  double level = 1;
};

}  // namespace bandwright::internal
