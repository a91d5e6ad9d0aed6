#include "image/edges.h"

#include <algorithm>
#include <cmath>

#include "plan/factors.h"

namespace bandwright::internal {
namespace {

bool is_even(const Taps& taps) {
  if (taps.height != 2 * taps.centre_row + 1 || taps.width != 2 * taps.centre_column + 1) return false;
  const auto at = [&](Index row, Index column) { return taps.values[row * taps.width + column]; };
  for (Index row = 0; row < taps.height; ++row) {
    for (Index column = 0; column < taps.width; ++column) {
      if (at(row, column) != at(taps.height - 1 - row, column) ||
          at(row, column) != at(row, taps.width - 1 - column))
        return false;
    }
  }
  return true;
}

/// As far as a double can tell a Gaussian from 0; but no more than keeps the padding within reason.
Index blur_reach(const Gains& gains, Index size) {
  double sigma = 0;
  for (const double each : gains.blurs) sigma = std::hypot(sigma, each);
  return static_cast<Index>(std::min(std::ceil(8.5 * sigma), static_cast<double>(4 * size + 128)));
}

Index padded_length(const Gains& gains, Edge edge, Index size, Index kernel_reach) {
  const auto fast = [](Index length) { return next_product(length, std::array{2, 3, 5, 7}); };
  // A kernel sees only so far, and any period that is long enough gives the same result.
  if (!gains.is_analytic()) return fast(size + 2 * kernel_reach);
  if (edge == Edge::reflect) return 2 * size;
  if (edge == Edge::mirror) return std::max<Index>(1, 2 * size - 2);
  return fast(std::max(2 * size, size + 2 * (kernel_reach + blur_reach(gains, size))));
}

}  // namespace

Index source_pixel(Index coordinate, Index size, Edge edge) {
  if (coordinate >= 0 && coordinate < size) return coordinate;
  switch (edge) {
    case Edge::zero: return -1;
    case Edge::wrap: return wrap_around(coordinate, size);
    case Edge::nearest: return coordinate < 0 ? 0 : size - 1;
    case Edge::reflect: {
      const Index phase = wrap_around(coordinate, 2 * size);
      return std::min(phase, 2 * size - 1 - phase);
    }
    default: {
      const Index phase = size == 1 ? 0 : wrap_around(coordinate, 2 * size - 2);
      return std::min(phase, 2 * size - 2 - phase);
    }
  }
}

Sides choose_sides(const Gains& gains, Edge edge, Index height, Index width) {
  const bool repeats =
      edge == Edge::wrap || (edge == Edge::reflect && (!gains.kernel || is_even(*gains.kernel)));
  // For a kernel alone, a little padding is quicker than a chirp.
  if (repeats && (gains.is_analytic() || (is_smooth(height) && is_smooth(width)))) {
    const Extension extension = edge == Edge::wrap ? Extension::periodic : Extension::cosine;
    return {{extension, height, height}, {extension, width, width}};
  }
  const auto padded = [&](Index size, Index Taps::* taps, Index Taps::* centre) {
    const Index reach =
        gains.kernel ? std::max((*gains.kernel).*centre, (*gains.kernel).*taps - 1 - (*gains.kernel).*centre)
                     : 0;
    return Side{Extension::padded, size, padded_length(gains, edge, size, reach)};
  };
  return {padded(height, &Taps::height, &Taps::centre_row),
          padded(width, &Taps::width, &Taps::centre_column)};
}

}  // namespace bandwright::internal
