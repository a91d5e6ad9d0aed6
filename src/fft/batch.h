// The axes that a sweep does not transform: those that its passes take, and those that the host loops over.
#pragma once

#include <algorithm>
#include <span>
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

/// Where a chunk begins in the two arrays.
struct BatchPlace {
  Index input = 0;
  Index output = 0;
  Index lines = 0;  ///< Along the last loop's axis.
};

template <class Body>
void for_each_chunk(std::span<const BatchLoop> loops, BatchPlace place, const Body& body) {
  if (loops.empty()) {
    body(place);
    return;
  }
  const BatchLoop& loop = loops.front();
  for (Index done = 0; done < loop.count; done += loop.step) {
    place.lines = std::min(loop.step, loop.count - done);
    for_each_chunk(loops.subspan(1), place, body);
    place.input += loop.step * loop.input_stride;
    place.output += loop.step * loop.output_stride;
  }
}

}  // namespace bandwright::internal
