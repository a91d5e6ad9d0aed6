// What lies beyond a side of a picture, and the grid of frequencies that follows from it.
#pragma once

#include "bandwright/image_filter.h"
#include "image/gains.h"
#include "plan/image_pass.h"

namespace bandwright::internal {

/// The pixel that stands in for any coordinate along a side, or -1 for zero.
Index source_pixel(Index coordinate, Index size, Edge edge);

/// Of a plane, or of a volume.
struct Extent {
  Index depth = 1;
  Index height = 0;
  Index width = 0;
  bool is_volume = false;
  double z_spacing = 1;  ///< In pixel widths.

  [[nodiscard]] Index pixels() const { return depth * height * width; }
};

/// How one side goes through a transform.
struct GridSide {
  Extension extension = Extension::periodic;
  Index size = 1;
  Index length = 1;
  double spacing = 1;  ///< In pixel widths.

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
  [[nodiscard]] Index source_of(Index point, Edge edge) const {
    return source_pixel(coordinate_of(point), size, edge);
  }
};

struct Sides {
  GridSide down;
  GridSide across;
  GridSide deep;  ///< For a plane, one periodic point.

  /// A volume's spectrum counts as one plane of this many rows.
  [[nodiscard]] Index rows() const { return deep.length * down.length; }
  [[nodiscard]] bool is_cosine() const { return across.extension == Extension::cosine; }
};

/// All that the extent has get the same extension.
Sides choose_sides(const Gains& gains, Edge edge, const Extent& extent);

}  // namespace bandwright::internal
