// The factors of a mask that need a gain for every bin: a kernel or its inverse, notches, and drawn masks.
// They are computed on the host in double precision.
#pragma once

#include <cstddef>

#include "image/edges.h"

namespace bandwright::internal {

struct StoredGains {
  Gains gains;
  Sides sides;
  /// The table lies by strips of this many columns, then by row.
  Index strip_columns = 1;
  /// With the cosine extension: whether each bin has its own real, and not a pair with its mirror image's.
  bool is_unfolded = false;
  bool keeps_mean = false;

  [[nodiscard]] Index reals() const;
  /// Fills a table of that many reals.
  void compute(Precision precision, std::byte* table) const;
};

}  // namespace bandwright::internal
