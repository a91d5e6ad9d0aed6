#include "image/taps.h"

#include <cmath>
#include <utility>

#include "core/fail.h"

namespace bandwright::internal {

Taps centred_taps(const std::vector<Index>& shape, std::vector<double> values, std::string_view noun) {
  constexpr auto kInvalid = ErrorCode::invalid_argument;
  if (shape.size() != 2 && shape.size() != 3)
    fail(kInvalid, "the {} must have two axes or three, not {}", noun, shape.size());
  if (values.empty()) fail(kInvalid, "the {} has no taps", noun);
  const Index depth = shape.size() == 3 ? shape.front() : 1;
  const Index height = shape[shape.size() - 2];
  const Index width = shape.back();
  Taps taps{height, width, height / 2, width / 2, std::move(values), depth, depth / 2};
  taps.for_each([&](Index plane, Index row, Index column, double value) {
    if (std::isfinite(value)) return;
    fail(kInvalid, "the {}'s tap in {}row {}, column {} is {}", noun,
         depth > 1 ? fmt::format("plane {}, ", plane) : "", row, column, value);
  });
  return taps;
}

Taps convolve(const Taps& a, const Taps& b) {
  Taps both{.height = a.height + b.height - 1,
            .width = a.width + b.width - 1,
            .centre_row = a.centre_row + b.centre_row,
            .centre_column = a.centre_column + b.centre_column,
            .depth = a.depth + b.depth - 1,
            .centre_plane = a.centre_plane + b.centre_plane};
  both.values.resize(both.depth * both.height * both.width);
  a.for_each([&](Index first_plane, Index first_row, Index first_column, double weight) {
    double* const corner = &both.values[both.index_of(first_plane, first_row, first_column)];
    b.for_each([&](Index plane, Index row, Index column, double value) {
      corner[both.index_of(plane, row, column)] += weight * value;
    });
  });
  return both;
}

bool is_even(const Taps& taps) {
  bool even = taps.depth == 2 * taps.centre_plane + 1 && taps.height == 2 * taps.centre_row + 1 &&
              taps.width == 2 * taps.centre_column + 1;
  taps.for_each([&](Index plane, Index row, Index column, double value) {
    even = even && value == taps.values[taps.index_of(taps.depth - 1 - plane, row, column)] &&
           value == taps.values[taps.index_of(plane, taps.height - 1 - row, column)] &&
           value == taps.values[taps.index_of(plane, row, taps.width - 1 - column)];
  });
  return even;
}

}  // namespace bandwright::internal
