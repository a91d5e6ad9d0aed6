#include "fft/caller_array.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/fail.h"

namespace bandwright::internal {

CheckedArray::CheckedArray(const CallerArray& array, const FftShape& shape, bool is_spectrum, bool is_output)
    : lengths_(is_spectrum ? spectrum_lengths(shape) : shape.lengths),
      layout_{array.storage, {array.strides.begin(), array.strides.end()}},
      on_device_(array.on_device),
      footprint_{.element_bytes = element_bytes(array.storage, shape.precision)} {
  const char* role = is_output ? "output" : "input";
  const bool is_complex = shape.kind == FftKind::complex || (shape.kind == FftKind::real && is_spectrum);
  if (is_complex == (array.storage == Storage::real)) {
    fail(ErrorCode::invalid_argument, "the {} is {}, but this transform needs it {}", role,
         is_complex ? "real" : "complex", is_complex ? "complex" : "real");
  }
  if (!describes(array)) {
    fail(ErrorCode::invalid_argument, "the {} has shape ({}), but this transform needs ({})", role,
         fmt::join(array.shape, ", "), fmt::join(lengths_, ", "));
  }
  for (std::size_t axis = 0; axis < lengths_.size(); ++axis) {
    if (lengths_[axis] > 1)
      footprint_.axes.push_back({lengths_[axis], layout_.strides[axis] * footprint_.element_bytes});
  }
  lowest_ = footprint_.lowest();
  highest_ = footprint_.highest();
  if (is_output && may_overlap_itself(footprint_)) {
    fail(ErrorCode::invalid_argument, "the output's strides ({}) make it overlap itself",
         fmt::join(array.strides, ", "));
  }
}

bool can_share_memory(const FftShape& shape, const CheckedArray& input, const CheckedArray& output) {
  if (shape.kind != FftKind::real && input.layout().storage != output.layout().storage) return false;
  const bool is_forward = input.layout().storage == Storage::real;
  const CheckedArray& spectrum = is_forward ? output : input;
  for (int axis = 0; axis < std::ssize(shape.lengths); ++axis) {
    const Index from = input.layout().strides[axis];
    const Index to = output.layout().strides[axis];
    if (shape.kind == FftKind::real && axis == shape.axes.back()) {
      // Padded rows: the reals lie packed within their spectrum.
      const bool is_packed = from == 1 && to == 1 && spectrum.layout().storage == Storage::interleaved;
      if (!is_packed && shape.lengths[axis] > 1) return false;
    } else if (shape.lengths[axis] > 1 &&
               from * input.footprint().element_bytes != to * output.footprint().element_bytes) {
      return false;
    }
  }
  return !may_overlap_itself(spectrum.footprint());
}

}  // namespace bandwright::internal
