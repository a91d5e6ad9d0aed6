#pragma once

#include <limits>
#include <string_view>

#include "bandwright/precision.h"
#include "core/integers.h"
#include "plan/pass.h"

namespace bandwright::internal {

/// The lengths, in complex points, that a device transforms in one pass.
struct TransformLimits {
  // For a SpectralPass.
  int smallest = 0;
  int largest_fast = 0;  ///< Longer lines outgrow a cache.
  int largest = 0;       ///< 0 where the device lacks this precision.

  // For a block that a ColumnPass splits.
  int fast_row = 0;       ///< Rows have this length, until the columns
  int fast_column = 0;    ///< would be longer than this.
  int block_per_tap = 0;  ///< Samples in a block, for each tap, beyond which a longer block gains too little.

  // For a TransformPass.
  int longest_line = 0;        ///< Where points are contiguous.
  int longest_mixed_line = 0;  ///< The same, for a length that is no power of two.
  int longest_column = 0;      ///< Where they are strided, as in each pass of a longer transform.
  int longest_whole_line = 0;  ///< 0 on a device that takes no line whole.
  int lines_abreast = 1;       ///< Fewer lines side by side than this leave lanes idle.
  /// Where a stage costs the same whatever its radix, the widest. 0 where only the arithmetic counts.
  int widest_radix = 0;

  // For a PlanePass.
  int longest_image_line = 0;
  int longest_mixed_image_line = 0;  ///< For a length that is no power of two.

  [[nodiscard]] bool fits_whole_line(Index points) const;
  [[nodiscard]] bool fits_image_line(Index points) const;
};

/// Enough to guess how long a GPU will take.
struct GpuSpeed {
  int multiprocessors = 1;  ///< Of about 128 lanes each.
  int double_slowdown = 2;  ///< How much longer a pass takes in double precision.
};

/// For a TandemPass. All are 0 on a device that has none.
struct TandemLimits {
  Index cache_bytes = 0;  ///< A smaller array gains nothing.
  Index unit_bytes = 0;   ///< The most. Negative where the cache is too small for any unit.
  Index lag_bytes = 0;    ///< What the device works on at once. A link that follows closer has to wait.
};

/// All that planning knows of a device.
struct Limits {
  TransformLimits float32;
  TransformLimits float64;
  bool shares_host_memory = false;  ///< Passes read and write ordinary memory, with no copies.
  int threads = 1;                  ///< Host threads that compute; 1 for a GPU.
  int host_threads = 1;             ///< Those that may copy to and from the device.
  Index chunk_samples = 0;          ///< About how many output samples make a launch worth its overhead.

  /// About how many points to take through all of a long FFT's passes at a time.
  Index chunk_points = Index{1} << 26;
  Index memory_bytes = std::numeric_limits<Index>::max();
  GpuSpeed speed;
  TandemLimits tandem;

  [[nodiscard]] const TransformLimits& transforms(Precision precision) const {
    return precision == Precision::float32 ? float32 : float64;
  }
};

/// Throws unless a device with these limits can run the pass.
void check_points(const SpectralPass& pass, const TransformLimits& limits);
void check_points(const ColumnPass& pass, const TransformLimits& limits);
void check_points(const TransformPass& pass, const TransformLimits& limits);
void check_points(const PlanePass& pass, const TransformLimits& limits);

/// Throws if the device has fewer bytes of memory. `subject` is such as "the array".
void require_memory(std::string_view subject, Index bytes, const Limits& limits);

/// Throws if the device lacks the precision.
void check_precision(Precision precision, const Limits& limits);

}  // namespace bandwright::internal
