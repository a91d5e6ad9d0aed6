// A transform, and the layout of its arrays: all that a plan depends on.
#pragma once

#include <vector>

#include "bandwright/fft.h"
#include "bandwright/precision.h"
#include "core/lengths.h"
#include "plan/pass.h"

namespace bandwright::internal {

struct FftShape {
  Precision precision = Precision::float32;
  FftKind kind = FftKind::complex;
  FftNorm norm = FftNorm::backward;
  std::vector<Index> lengths;  ///< For a real transform, of the real array.
  std::vector<int> axes;       ///< Distinct, and counted from 0.

  bool operator==(const FftShape&) const = default;
};

/// Throws on a zero length, a bad axis, or a size that no memory could hold.
FftShape checked_shape(const FftOptions& options, Precision precision);

/// The lengths of the array that a forward transform gives.
std::vector<Index> spectrum_lengths(const FftShape& shape);

/// In each of its parts, if it is split.
constexpr Index element_bytes(Storage storage, Precision precision) {
  return Index{storage == Storage::interleaved ? 2 : 1} * bytes_of(precision);
}

struct ArrayLayout {
  Storage storage = Storage::interleaved;
  std::vector<Index> strides;  ///< In elements: complex numbers if interleaved, and otherwise reals.

  bool operator==(const ArrayLayout&) const = default;
};

/// In C order, with no gaps.
ArrayLayout dense_layout(Storage storage, const std::vector<Index>& lengths);

struct FftProblem {
  FftShape shape;
  bool inverse = false;
  ArrayLayout input;
  ArrayLayout output;
  bool in_place = false;

  bool operator==(const FftProblem&) const = default;
};

}  // namespace bandwright::internal
