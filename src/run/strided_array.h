// All of a caller's array but its address and the meaning of its elements.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/lengths.h"
#include "core/overlap.h"

namespace bandwright::internal {

class StridedArray {
 public:
  /// No length is 0. Strides count elements.
  StridedArray(std::span<const std::size_t> shape, std::span<const std::ptrdiff_t> strides,
               Index element_bytes, bool on_device);

  [[nodiscard]] bool describes(std::span<const std::size_t> shape, std::span<const std::ptrdiff_t> strides,
                               bool on_device) const {
    if (on_device != on_device_ || shape.size() != lengths_.size()) return false;
    for (std::size_t axis = 0; axis < lengths_.size(); ++axis) {
      if (static_cast<Index>(shape[axis]) != lengths_[axis] || strides[axis] != strides_[axis]) return false;
    }
    return true;
  }

  [[nodiscard]] const std::vector<Index>& lengths() const { return lengths_; }
  [[nodiscard]] const std::vector<Index>& strides() const { return strides_; }
  [[nodiscard]] bool on_device() const { return on_device_; }
  [[nodiscard]] const Footprint& footprint() const { return footprint_; }
  [[nodiscard]] Index dense_bytes() const { return count_elements(lengths_) * footprint_.element_bytes; }

  /// Throws unless each element surely has a place of its own.
  void require_writable() const;

  /// Whether this array at `address` may share a byte with `other` at `other_address`.
  [[nodiscard]] bool meets(const void* address, const StridedArray& other, const void* other_address) const {
    const Index distance =
        reinterpret_cast<std::intptr_t>(other_address) - reinterpret_cast<std::intptr_t>(address);
    if (distance + other.lowest_ >= highest_ || distance + other.highest_ <= lowest_) return false;
    return distance == 0 || may_overlap(footprint_, other.footprint_, distance);
  }

 private:
  std::vector<Index> lengths_;
  std::vector<Index> strides_;
  bool on_device_;
  Footprint footprint_;
  Index lowest_ = 0;
  Index highest_ = 0;
};

}  // namespace bandwright::internal
