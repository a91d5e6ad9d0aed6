// The axes that a sweep does not transform: those that its passes take, and those that the host loops over.
#pragma once

#include <vector>

#include "fft/fft_schedule.h"

namespace bandwright::internal {

/// All but `axis`, innermost first, and joined where they follow on from one another in both arrays.
std::vector<LineAxis> batch_axes(const std::vector<Index>& lengths, int axis, const ArrayLayout& from,
                                 const ArrayLayout& to);

struct Batch {
  std::vector<LineAxis> inner;  ///< One chunk.
  std::vector<BatchLoop> loops;
  bool is_chunked = false;  ///< Whether the last loop steps along the last inner axis.
};

Batch cut_batch(const std::vector<LineAxis>& axes, std::size_t most_axes, Index most_lines);

}  // namespace bandwright::internal
