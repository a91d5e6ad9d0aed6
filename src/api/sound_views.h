// Checks the arrays that callers pass as sound. A stream may not allocate, which rules out core/overlap.h.
#pragma once

#include <string_view>
#include <type_traits>

#include "bandwright/view.h"
#include "core/fail.h"
#include "run/caller_lines.h"

namespace bandwright::internal {

/// Throws unless the view has shape (channels, frames).
template <class T>
CallerLines lines_of(const View<T>& view, Index channels, std::string_view role) {
  if (view.shape().size() != 2) {
    fail(ErrorCode::invalid_argument, "the {} has {} axes; it needs two, (channels, frames)", role,
         view.shape().size());
  }
  if (static_cast<Index>(view.shape()[0]) != channels) {
    fail(ErrorCode::invalid_argument, "the {} has {} channels, but the convolver has {}", role,
         view.shape()[0], channels);
  }
  const auto frames = static_cast<Index>(view.shape()[1]);
  if (frames < 0 || (frames > 0 && view.data() == nullptr)) {
    fail(ErrorCode::invalid_argument, "the {} has no memory for its {} frames", role, view.shape()[1]);
  }
  return {.data = host_memory(view.data()).handle,
          .type = sizeof(T) == sizeof(float) ? Precision::float32 : Precision::float64,
          .on_device = view.location() == Location::device,
          .lines = channels,
          .line_stride = view.strides()[0],
          .frame_stride = view.strides()[1],
          .frames = {0, frames}};
}

/// Throws if two of the array's samples could share a place.
void check_writable(const CallerLines& output);

/// Whether the arrays begin together and have the same strides. Otherwise throws if they could share a
/// sample.
bool check_in_place(const CallerLines& input, const CallerLines& output);

}  // namespace bandwright::internal
