// A kernel or a point spread function, for planes or volumes.
#pragma once

#include <string_view>
#include <vector>

#include "core/integers.h"

namespace bandwright::internal {

/// out[z][y][x] is the sum of
/// values[k][j][i] in[z + centre_plane - k][y + centre_row - j][x + centre_column - i].
struct Taps {
  Index height = 0;
  Index width = 0;
  Index centre_row = 0;
  Index centre_column = 0;
  std::vector<double> values;
  Index depth = 1;
  Index centre_plane = 0;

  [[nodiscard]] Index index_of(Index plane, Index row, Index column) const {
    return (plane * height + row) * width + column;
  }

  /// Calls `visit(plane, row, column, value)`.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (Index row = 0; row < depth * height; ++row) {
      for (Index column = 0; column < width; ++column)
        visit(row / height, row % height, column, values[row * width + column]);
    }
  }
};

/// Centred at index size / 2. Throws unless there are two axes or three, and finite values. `noun` is such as
/// "kernel".
Taps centred_taps(const std::vector<Index>& shape, std::vector<double> values, std::string_view noun);

Taps convolve(const Taps& a, const Taps& b);

/// Whether they equal their mirror image about the centre, in each axis.
bool is_even(const Taps& taps);

}  // namespace bandwright::internal
