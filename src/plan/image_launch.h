// The arguments of one run of a pass in plan/image_pass.h.
#pragma once

#include <limits>

#include "core/integers.h"
#include "plan/launch.h"

namespace bandwright::internal {

/// Devices read and write bins and small tables in runs of up to this many.
constexpr Index kWidestRun = 16;

/// Smaller gains count as zero. They are lost in rounding, and would lead to subnormal numbers, which are
/// slow.
template <class T>
constexpr T kNegligibleGain = static_cast<T>(sizeof(T) == sizeof(float) ? 0x1p-36 : 0x1p-72);

/// The limits in a PointRule. kernels/rules.cl has them too.
template <class T>
struct PointLimits {
  /// Below this share of a plane's highest value, a transform gives only rounding noise.
  static constexpr T kResolution = std::numeric_limits<T>::epsilon() / 2;
  /// A pixel fainter than that has this share of itself for a floor, or else it would fade with each
  /// iteration.
  static constexpr T kFaintShare = T{1} / 4;
  static constexpr T kLeastWeight = 128 * kResolution;
  static constexpr T kLeastCover = T{1} / 64;
};

/// Where planes lie. Strides count pixels, or for a spectrum reals. A spectrum has the height of its picture,
/// and only a plane stride.
struct Planes {
  Index offset = 0;
  Index plane_stride = 0;
  Index row_stride = 0;
  Index column_stride = 1;
  Index height = 0;
  Index width = 0;
};

/// The room that any device's spectrum of one plane needs.
constexpr Index spectrum_reals(Index height, Index columns) {
  return 2 * round_up(height, 2 * kWidestRun) * round_up(columns, kWidestRun);
}

/// Where a pass's tables begin, in reals. Those that run along the columns of a spectrum fill whole runs.
struct TablePlaces {
  // The first term of a mask; each next one is `term_pitch` further on.
  Index across = 0;
  Index mirrored = 0;  ///< At k, what `across` would have at length - k. For the cosine extension.
  Index down = 0;
  Index term_pitch = 0;
  /// For a PlanePass, complex gains or the gains of a column and its mirror image: by strips of
  /// `lines_abreast` columns, then by row.
  Index stored = 0;
  Index stored_sign = 1;   ///< Of their imaginary parts, if they are complex. -1 turns a kernel round.
  Index column_turns = 0;  ///< The cosine extension's w(k), up to length / 2.
  Index row_turns = 0;
  Index chirp = 0;         ///< exp(-i pi m^2 / length)
  Index chirp_filter = 0;  ///< The spectrum of its conjugate, over the points.
  Index taps = 0;          ///< By row.
};

/// Where coordinate 0 is in two tables of 32-bit integers, counted in those from the start of all tables. For
/// each coordinate outside the input that a pass reaches, and kWidestRun more, they give the row or column
/// that stands in for it, or -1 for zero.
struct IndexPlaces {
  Index rows = 0;
  Index columns = 0;
};

struct ImageGeometry {
  Planes input;
  Planes output;
  // For a PointRule: reals in the scratch memory, whose rows are contiguous and fill whole runs.
  Planes held;
  Planes weights;
  Index planes = 1;
  Index repeat = 0;
  /// Where those that a Finish or a PointRule uses begin in the scratch memory, in reals.
  Index summaries = 0;
  Index first_meter = 0;
  TablePlaces tables;
  IndexPlaces indices;
};

struct ImageLevels {
  double scale = 1;  ///< Of a mask, or of Sobel's result.
  double mean_factor = 0;
  double maximum = 1;  ///< Also where integers saturate.
};

struct ImageLaunch {
  ImageGeometry geometry;
  ImageLevels levels;
  Memory input;
  Memory output;
  Memory tables;
  Memory scratch;
  Memory meters;
};

}  // namespace bandwright::internal
