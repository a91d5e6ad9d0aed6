#include "api/sound_views.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <numeric>

namespace bandwright::internal {
namespace {

/// The addresses from the array's lowest byte to its highest.
Span extent_of(const CallerLines& array) {
  if (array.frames.count == 0) return {};
  const Index across = (array.lines - 1) * array.line_stride;
  const Index along = (array.frames.count - 1) * array.frame_stride;
  const Index lowest = std::min<Index>(across, 0) + std::min<Index>(along, 0);
  return {reinterpret_cast<std::intptr_t>(array.data) + lowest * bytes_of(array.type),
          (std::abs(across) + std::abs(along) + 1) * bytes_of(array.type)};
}

Span extent_of_line(CallerLines array, Index line) {
  array.lines = 1;
  const Span first = extent_of(array);
  return {first.first + line * array.line_stride * bytes_of(array.type), first.count};
}

/// Two lines share no sample if they lie apart, or fall in different places within a period that divides
/// both frame strides. That is exact where those strides are equal, and otherwise errs towards true.
bool may_share_a_sample(const CallerLines& input, const CallerLines& output) {
  const Index input_bytes = bytes_of(input.type);
  const Index output_bytes = bytes_of(output.type);
  const Index period = std::gcd(input.frame_stride * input_bytes, output.frame_stride * output_bytes);
  for (Index from = 0; from < input.lines; ++from) {
    const Span read = extent_of_line(input, from);
    for (Index to = 0; to < output.lines; ++to) {
      const Span written = extent_of_line(output, to);
      if (intersect(read, written).count == 0) continue;
      if (period == 0) return true;
      const Index offset = wrap_around(written.first - read.first, period);
      if (offset < input_bytes || offset + output_bytes > period) return true;
    }
  }
  return false;
}

}  // namespace

void check_writable(const CallerLines& output) {
  if (output.frames.count == 0) return;
  const Index line_step = std::abs(output.line_stride);
  const Index frame_step = std::abs(output.frame_stride);
  const bool lines_apart = output.lines == 1 || line_step > (output.frames.count - 1) * frame_step;
  const bool frames_apart = output.frames.count == 1 || frame_step > (output.lines - 1) * line_step;
  const bool is_planar = lines_apart && (frame_step > 0 || output.frames.count == 1);
  const bool is_interleaved = frames_apart && (line_step > 0 || output.lines == 1);
  if (!is_planar && !is_interleaved) {
    fail(ErrorCode::invalid_argument, "the output's strides ({}, {}) make it overlap itself",
         output.line_stride, output.frame_stride);
  }
}

bool check_in_place(const CallerLines& input, const CallerLines& output) {
  if (input.on_device != output.on_device || intersect(extent_of(input), extent_of(output)).count == 0)
    return false;
  const bool same_lines = input.line_stride == output.line_stride || input.lines == 1;
  if (input.data == output.data && input.frame_stride == output.frame_stride && same_lines) return true;
  if (may_share_a_sample(input, output)) {
    fail(ErrorCode::invalid_argument,
         "the input and the output overlap; keep them apart, or give both the same start and strides");
  }
  return false;
}

}  // namespace bandwright::internal
