#pragma once

#include <complex>
#include <cstdint>
#include <span>
#include <vector>

#include "core/integers.h"

namespace bandwright::internal {

/// A table of complex factors, described but not yet computed.
struct Weights {
  enum class Kind : std::uint8_t {
    line,    ///< One factor for each of `length` points: the product of those below that are set.
    filter,  ///< The spectrum, over `padded` points, with which a chirp transform of `length` convolves.
  };

  Kind kind = Kind::line;
  Index length = 0;
  Index padded = 0;
  bool chirp = false;   ///< exp(-i pi m^2 / length)
  bool cosine = false;  ///< exp(-i pi m / 2 length), and times `first` at m = 0.
  double first = 1;
  /// For a cosine, in place of `first`: times sqrt(1 / 2 length), and at m = 0 sqrt(1 / 4 length). A short
  /// DCT has no room in its error for a separate scale, whose rounding would go the same way at every point.
  bool orthonormal = false;
  bool conjugated = false;  ///< Of the whole product.
  Index offset = 0;         ///< Its place among the sweep's tables, in complex numbers.

  [[nodiscard]] Index size() const { return kind == Kind::line ? length : padded; }
  bool operator==(const Weights&) const = default;
};

/// Of tables that follow one another.
inline Index points_of(const std::vector<Weights>& tables) {
  return tables.empty() ? 0 : tables.back().offset + tables.back().size();
}

/// Fills `table`, of `weights.size()` numbers.
void compute_weights(const Weights& weights, std::span<std::complex<double>> table);

}  // namespace bandwright::internal
