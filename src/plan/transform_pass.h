// The passes of a plain transform.
#pragma once

#include <cstdint>
#include <vector>

#include "bandwright/precision.h"
#include "core/integers.h"

namespace bandwright::internal {

enum class Storage : std::uint8_t {
  interleaved,
  split,  ///< Real and imaginary parts in two arrays.
  real,   ///< Imaginary parts load as zero, and are not stored.
};

/// load -> FFT -> [x filter, conjugate -> FFT] -> store, on lines of complex points in natural order.
///
/// The FFT's exponent is always negative: an inverse is a forward transform between two conjugations.
/// A signal too long for one line is laid out as `points` rows of `columns` columns, and each line is a
/// column. So point p of the line in column c has the index m = p columns + c, and the twiddle
/// exp(-2 pi i p c / (points columns)). Weights and the filter are indexed by m.
///
/// A load fetches, conjugates, then applies weights and twiddles. A store does the reverse, and scales.
struct TransformPass {
  enum class Map : std::uint8_t {
    none,
    bounded,        ///< Indices from the side's length on load as zero, and are not stored.
    half_spectrum,  ///< Bounded; and index 0 and the Nyquist index are real, and load halved.
    even_then_odd,  ///< Bounded; and the indices stand for elements 0, 2, 4, ... and then ... 5, 3, 1.
  };

  struct Side {
    Storage storage = Storage::interleaved;
    Map map = Map::none;
    bool weighted = false;
    bool twiddled = false;
    /// Whether neighbouring lines lie closer in memory than neighbouring points. It affects only speed.
    bool lines_adjacent = false;

    bool operator==(const Side&) const = default;
  };

  Precision precision = Precision::float32;
  int points = 0;     ///< With no prime factor above 13, and within the device's limits.
  Index columns = 0;  ///< The launch's, if a side is twiddled; otherwise 0.
  Side load;
  Side store;
  bool filtered = false;
  /// A line's own points fill the lanes. It has no map, weights, twiddles or filter, and it is stored
  /// interleaved and contiguous.
  bool whole = false;

  bool operator==(const TransformPass&) const = default;
};

/// One of the nested loops over a pass's lines. Strides count elements.
struct LineAxis {
  Index count = 1;
  Index input_stride = 0;
  Index output_stride = 0;
  Index column_step = 0;  ///< A line's column is the sum of these times its indices.

  bool operator==(const LineAxis&) const = default;
};

/// Several TransformPasses in one launch, each so soon after the last that it loads from the cache.
///
/// Their lines fall into units, and a link loads for a unit only what the link before it stored for that
/// unit. Each link works `lag` units behind the one before.
struct TandemPass {
  static constexpr std::size_t kMostLinks = 3;

  struct Link {
    TransformPass pass;
    Index input_stride = 0;  ///< From point to point.
    Index output_stride = 0;
    std::vector<LineAxis> axes;  ///< The launch's first axes longer than 1, which make up a unit.

    [[nodiscard]] Index lines() const {
      Index product = 1;
      for (const LineAxis& axis : axes) product *= axis.count;
      return product;
    }
    bool operator==(const Link&) const = default;
  };

  Precision precision = Precision::float32;
  std::vector<Link> links;
  int lag = 1;

  bool operator==(const TandemPass&) const = default;
};

}  // namespace bandwright::internal
