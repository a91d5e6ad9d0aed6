// The arguments of one run of a TransformPass or a TandemPass.
#pragma once

#include <array>
#include <span>

#include "core/integers.h"
#include "plan/launch.h"
#include "plan/transform_pass.h"

namespace bandwright::internal {

/// The memory of an array. Only split storage has the second part.
struct Parts {
  Memory first;
  Memory imaginary;
};

struct TransformSide {
  Index point_stride = 0;
  Index length = 0;   ///< For a side that is mapped: of the signal.
  Index weights = 0;  ///< For one that is weighted: where they begin in the tables, in complex numbers.
  bool conjugated = false;
};

/// Where a pass's points lie relative to one another: fixed when it is planned.
struct LineGeometry {
  static constexpr int kMostAxes = 6;
  /// Lines are counted in 32 bits.
  static constexpr Index kMostLines = Index{1} << 30;

  TransformSide input;
  TransformSide output;
  /// The first varies fastest, and its `column_step` is 0 or 1. Those that are not needed have a count of 1.
  std::array<LineAxis, kMostAxes> axes;
  Index columns = 1;
  Index nyquist = 0;  ///< For a half spectrum: the index besides 0 that has no mirror image, if any.
  double scale = 1;
  Index filter = 0;  ///< Where it begins in the tables.
};

struct TransformLaunch {
  const LineGeometry& geometry;
  Parts input;
  Parts output;
  Index input_offset = 0;
  Index output_offset = 0;
  Memory tables;  ///< Complex numbers, interleaved.
};

struct TandemLaunch {
  static constexpr Index kCounterBytes = 4;

  std::span<const TransformLaunch> links;
  Memory scratch;
  /// Where in the scratch memory, in bytes, there is room for one for each unit and one for the tickets.
  std::size_t counters = 0;
};

constexpr Index lines_of(const LineGeometry& geometry) {
  Index lines = 1;
  for (const LineAxis& axis : geometry.axes) lines *= axis.count;
  return lines;
}

}  // namespace bandwright::internal
