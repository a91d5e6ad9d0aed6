#pragma once

#include <memory>

#include "device/device.h"

namespace bandwright::internal {

/// The latest frames of some lines of reals, contiguous on a device.
class SlidingWindow {
 public:
  /// Each `extend` may keep up to `most_kept` frames and add up to `most_added`.
  SlidingWindow(Device& device, Precision precision, Index lines, Index most_kept, Index most_added);

  [[nodiscard]] const Operand& operand() const { return operand_; }
  [[nodiscard]] Index end() const { return operand_.frames.end(); }

  /// Makes room for `count` more frames, for the caller to fill. Those before `keep_from` may be dropped.
  Span extend(Queue& queue, Index count, Index keep_from);

  /// Holds nothing, at frame 0.
  void clear() { operand_.frames = {}; }

 private:
  Index lines_;
  Index capacity_;
  std::shared_ptr<const Kernel> copy_;
  Allocation memory_;
  Operand operand_;
};

}  // namespace bandwright::internal
