// What lies beyond a side of a picture, and the grid of frequencies that follows from it.
#pragma once

#include <array>

#include "bandwright/image_filter.h"
#include "image/gains.h"
#include "plan/image_pass.h"

namespace bandwright::internal {

/// The pixel that stands in for any coordinate along a side, or -1 for zero.
Index source_pixel(Index coordinate, Index size, Edge edge);

/// How one side goes through a transform.
struct Side {
  Extension extension = Extension::periodic;
  Index size = 0;
  Index length = 0;

  /// Gains are sampled at k / period.
  [[nodiscard]] Index period() const { return extension == Extension::cosine ? 2 * length : length; }
  /// The k of a bin.
  [[nodiscard]] Index frequency_of(Index bin) const {
    return extension == Extension::cosine || 2 * bin <= length ? bin : length - bin;
  }
  /// The first half of the padding continues the far edge, and the rest leads up to the near one.
  [[nodiscard]] Index coordinate_of(Index point) const {
    return point < size + divide_up(length - size, 2) ? point : point - length;
  }
};

struct Sides {
  Side down;
  Side across;
};

/// Both have the same extension.
Sides choose_sides(const Gains& gains, Edge edge, Index height, Index width);

}  // namespace bandwright::internal
