#include "fft/batch.h"

#include <algorithm>
#include <cstdlib>

namespace bandwright::internal {

std::vector<LineAxis> batch_axes(const std::vector<Index>& lengths, int axis, const ArrayLayout& from,
                                 const ArrayLayout& to) {
  std::vector<LineAxis> axes;
  for (int other = 0; other < std::ssize(lengths); ++other) {
    if (other != axis && lengths[other] > 1)
      axes.push_back({lengths[other], from.strides[other], to.strides[other]});
  }
  std::ranges::sort(axes, {}, [](const LineAxis& each) { return std::abs(each.output_stride); });

  std::vector<LineAxis> joined;
  for (const LineAxis& next : axes) {
    const bool follows_on = !joined.empty() &&
                            next.input_stride == joined.back().input_stride * joined.back().count &&
                            next.output_stride == joined.back().output_stride * joined.back().count;
    if (follows_on) {
      joined.back().count *= next.count;
    } else {
      joined.push_back(next);
    }
  }
  return joined;
}

Batch cut_batch(const std::vector<LineAxis>& axes, std::size_t most_axes, Index most_lines) {
  Batch batch;
  for (LineAxis axis : axes) {
    const bool has_room = batch.loops.empty() && batch.inner.size() < most_axes && most_lines > 1;
    const Index step = has_room ? std::min(axis.count, most_lines) : 1;
    if (step < axis.count) batch.loops.push_back({axis.count, step, axis.input_stride, axis.output_stride});
    if (!has_room) continue;
    batch.is_chunked = step < axis.count;
    axis.count = step;
    batch.inner.push_back(axis);
    most_lines /= step;
  }
  std::ranges::reverse(batch.loops);
  return batch;
}

}  // namespace bandwright::internal
