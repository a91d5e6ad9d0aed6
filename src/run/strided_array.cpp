#include "run/strided_array.h"

#include <fmt/ranges.h>

#include "core/fail.h"

namespace bandwright::internal {

StridedArray::StridedArray(std::span<const std::size_t> shape, std::span<const std::ptrdiff_t> strides,
                           Index element_bytes, bool on_device)
    : lengths_(shape.begin(), shape.end()),
      strides_(strides.begin(), strides.end()),
      on_device_(on_device),
      footprint_{.element_bytes = element_bytes} {
  for (std::size_t axis = 0; axis < lengths_.size(); ++axis) {
    if (lengths_[axis] > 1) footprint_.axes.push_back({lengths_[axis], strides_[axis] * element_bytes});
  }
  lowest_ = footprint_.lowest();
  highest_ = footprint_.highest();
}

void StridedArray::require_writable() const {
  if (may_overlap_itself(footprint_)) {
    fail(ErrorCode::invalid_argument,
         "the output's strides ({}) may make it overlap itself; each must step over all the smaller ones' "
         "elements",
         fmt::join(strides_, ", "));
  }
}

}  // namespace bandwright::internal
