#include "run/sliding_window.h"

namespace bandwright::internal {

// With room for the kept frames twice, moving them to the front is rare and never overlaps.
SlidingWindow::SlidingWindow(Device& device, Precision precision, Index lines, Index most_kept,
                             Index most_added)
    : lines_(lines),
      capacity_(round_up(2 * most_kept + most_added, 32)),
      copy_(device.compile(DecodePass{.precision = precision, .format = format_of(precision)})),
      memory_(device.allocate(static_cast<std::size_t>(lines * capacity_ * bytes_of(precision)))),
      operand_{.memory = {memory_.get()}, .line_stride = capacity_} {}

Span SlidingWindow::extend(Queue& queue, Index count, Index keep_from) {
  if (operand_.frames.count + count > capacity_) {
    const Operand before = operand_;
    operand_.frames = intersect({keep_from, end() - keep_from}, before.frames);
    queue.launch(*copy_, {.input = before, .output = operand_, .frames = operand_.frames, .lines = lines_});
  }
  const Span added{end(), count};
  operand_.frames.count += count;
  return added;
}

}  // namespace bandwright::internal
