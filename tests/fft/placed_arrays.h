// A transform's input and output in host memory, laid out as its problem says, among sentinels.
#pragma once

#include <cstddef>
#include <vector>

#include "fft/caller_array.h"
#include "fft/oracle.h"

namespace bandwright::internal::testing {

class PlacedArrays {
 public:
  /// The memory of one array. It has a second part only for split storage.
  struct Block {
    std::vector<std::vector<std::byte>> parts;
    Index origin = 0;  ///< The byte at which the element with all indices 0 lies in each part.
  };

  PlacedArrays(const FftProblem& problem, const Array& input);

  Block& input_block() { return blocks_.front(); }
  Block& output_block() { return blocks_.back(); }
  CallerArray input() { return caller_array(input_, input_block()); }
  CallerArray output() { return caller_array(output_, output_block()); }

  /// Fails the test if anything but the output has changed. Call it once.
  Array take_output();

 private:
  struct Side {
    Side(const std::vector<Index>& array_lengths, const ArrayLayout& layout, Index real_bytes);

    std::vector<Index> lengths;
    Storage storage;
    std::vector<std::size_t> shape;
    std::vector<std::ptrdiff_t> strides;
    Index element_bytes;
    std::vector<Index> offsets;  ///< Of each element from the origin, in bytes.
  };

  static CallerArray caller_array(const Side& side, Block& block);
  /// Of an element's real part (0) or imaginary part (1).
  std::byte* address(const Side& side, Block& block, std::size_t element, int part) const;
  static void erase(const Side& side, Block& block);

  Index real_bytes_;
  Side input_;
  Side output_;
  std::vector<Block> blocks_;  // One in place, and otherwise two.
  Block original_input_;
};

}  // namespace bandwright::internal::testing
