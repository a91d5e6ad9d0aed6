// The arrays that callers pass to a transform.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/overlap.h"
#include "fft/problem.h"

namespace bandwright::internal {

struct CallerArray {
  void* data = nullptr;
  void* imaginary = nullptr;  ///< For split storage.
  Storage storage = Storage::interleaved;
  bool on_device = false;
  std::span<const std::size_t> shape;
  std::span<const std::ptrdiff_t> strides;
};

/// All of a CallerArray but its addresses, found to suit a transform.
class CheckedArray {
 public:
  /// Throws unless it has the shape and storage of that end of the transform, and can be written if need be.
  CheckedArray(const CallerArray& array, const FftShape& shape, bool is_spectrum, bool is_output);

  [[nodiscard]] bool describes(const CallerArray& array) const {
    if (array.storage != layout_.storage || array.on_device != on_device_ ||
        array.shape.size() != lengths_.size())
      return false;
    for (std::size_t axis = 0; axis < lengths_.size(); ++axis) {
      if (static_cast<Index>(array.shape[axis]) != lengths_[axis] ||
          array.strides[axis] != layout_.strides[axis])
        return false;
    }
    return true;
  }

  [[nodiscard]] const std::vector<Index>& lengths() const { return lengths_; }
  [[nodiscard]] const ArrayLayout& layout() const { return layout_; }
  [[nodiscard]] bool on_device() const { return on_device_; }
  [[nodiscard]] const Footprint& footprint() const { return footprint_; }

  /// Whether this array at `address` may share a byte with `other` at `other_address`.
  [[nodiscard]] bool meets(const void* address, const CheckedArray& other, const void* other_address) const {
    const Index distance =
        reinterpret_cast<std::intptr_t>(other_address) - reinterpret_cast<std::intptr_t>(address);
    if (distance + other.lowest_ >= highest_ || distance + other.highest_ <= lowest_) return false;
    return distance == 0 || may_overlap(footprint_, other.footprint_, distance);
  }

 private:
  std::vector<Index> lengths_;
  ArrayLayout layout_;
  bool on_device_;
  Footprint footprint_;
  Index lowest_ = 0;
  Index highest_ = 0;
};

/// Whether each line of the output could take the place of the same line of the input, and of no other.
bool can_share_memory(const FftShape& shape, const CheckedArray& input, const CheckedArray& output);

}  // namespace bandwright::internal
