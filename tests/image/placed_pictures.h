// A filter's input and output in host memory, laid out as its problem says, among sentinels.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "image/pictures.h"

namespace bandwright::internal::testing {

class PlacedPictures {
 public:
  PlacedPictures(const ImageProblem& problem, const Picture& input);

  /// From the pixel whose indices are all 0 to the end of the memory. In place, they are the same.
  std::span<std::byte> input() { return blocks_.front().from_origin(); }
  std::span<std::byte> output() { return blocks_.back().from_origin(); }

  /// Fails the test if anything but the output has changed. Call it once.
  Picture take_output();

 private:
  struct Block {
    Block(const std::vector<Index>& array_lengths, PixelLayout array_layout);

    std::span<std::byte> from_origin() { return std::span(bytes).subspan(origin); }
    /// In C order.
    void for_each_pixel(const std::function<void(std::byte*)>& visit);

    std::vector<Index> lengths;
    PixelLayout layout;
    Index origin = 0;
    std::vector<std::byte> bytes;
  };

  std::vector<Block> blocks_;  // One in place, and otherwise two.
  std::vector<std::byte> original_input_;
};

}  // namespace bandwright::internal::testing
