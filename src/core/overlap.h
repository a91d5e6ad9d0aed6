// Whether strided arrays can share a byte. Both tests are safe: they may see an overlap where there is none,
// but only between arrays whose axes are woven through one another.
#pragma once

#include <vector>

#include "core/integers.h"

namespace bandwright::internal {

struct Footprint {
  struct Axis {
    Index count = 1;
    Index stride = 0;  ///< In bytes.

    bool operator==(const Axis&) const = default;
  };

  Index element_bytes = 0;
  std::vector<Axis> axes;  ///< Those with a count above 1.

  /// From the first element's address to the lowest byte, and to just past the highest.
  [[nodiscard]] Index lowest() const;
  [[nodiscard]] Index highest() const;
};

bool may_overlap_itself(Footprint array);

/// `distance` is from the address of `first` to that of `second`.
bool may_overlap(const Footprint& first, const Footprint& second, Index distance);

}  // namespace bandwright::internal
