#include "image/edges.h"

#include <algorithm>
#include <cmath>

#include "plan/factors.h"

namespace bandwright::internal {
namespace {

/// As far as a double can tell a Gaussian from 0; but no more than keeps the padding within reason.
Index blur_reach(const Gains& gains, Index size, double spacing) {
  double sigma = 0;
  for (const double each : gains.blurs) sigma = std::hypot(sigma, each);
  return static_cast<Index>(std::min(std::ceil(8.5 * sigma / spacing), static_cast<double>(4 * size + 128)));
}

Index padded_length(const Gains& gains, Edge edge, Index size, double spacing, Index kernel_reach) {
  // A kernel sees only so far, and any period that is long enough gives the same result.
  if (gains.is_local()) return quick_length(size + 2 * kernel_reach);
  if (edge == Edge::reflect) return 2 * size;
  if (edge == Edge::mirror) return std::max<Index>(1, 2 * size - 2);
  return quick_length(std::max(2 * size, size + 2 * (kernel_reach + blur_reach(gains, size, spacing))));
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

Sides choose_sides(const Gains& gains, Edge edge, const Extent& extent) {
  const bool repeats =
      edge == Edge::wrap || (edge == Edge::reflect && (!gains.kernel || is_even(*gains.kernel)));
  // For a kernel alone, a little padding is quicker than a chirp.
  const bool is_exact =
      repeats &&
      (!gains.is_local() || (is_smooth(extent.depth) && is_smooth(extent.height) && is_smooth(extent.width)));
  const auto side_of = [&](Index size, double spacing, Index Taps::* taps, Index Taps::* centre) {
    if (is_exact)
      return GridSide{edge == Edge::wrap ? Extension::periodic : Extension::cosine, size, size, spacing};
    const Index reach =
        gains.kernel ? std::max((*gains.kernel).*centre, (*gains.kernel).*taps - 1 - (*gains.kernel).*centre)
                     : 0;
    return GridSide{Extension::padded, size, padded_length(gains, edge, size, spacing, reach), spacing};
  };
  return {side_of(extent.height, 1, &Taps::height, &Taps::centre_row),
          side_of(extent.width, 1, &Taps::width, &Taps::centre_column),
          extent.is_volume ? side_of(extent.depth, extent.z_spacing, &Taps::depth, &Taps::centre_plane)
                           : GridSide{}};
}

}  // namespace bandwright::internal
