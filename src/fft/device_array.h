#pragma once

#include <cstddef>
#include <vector>

#include "device/device.h"
#include "fft/caller_array.h"
#include "plan/transform_launch.h"

namespace bandwright::internal {

/// A caller's array as passes reach it: where it lies if they can, and otherwise in a copy on the device.
class DeviceArray {
 public:
  DeviceArray(Device& device, CheckedArray checked);

  [[nodiscard]] const CheckedArray& checked() const { return checked_; }
  [[nodiscard]] bool is_copied() const { return is_copied_; }
  /// As the passes see it.
  [[nodiscard]] const ArrayLayout& layout() const { return layout_; }

  /// Throws if the device cannot use those addresses.
  [[nodiscard]] Parts parts(const CallerArray& array) const {
    if (is_host_) return {{array.data}, {array.imaginary}};
    return device_parts(array);
  }

  /// For an array that is copied. Both wait for the queue.
  void upload(Queue& queue, const CallerArray& array);
  void download(Queue& queue, const CallerArray& array);

 private:
  [[nodiscard]] Parts device_parts(const CallerArray& array) const;

  Device* device_;
  CheckedArray checked_;
  bool is_host_;
  bool is_copied_;
  ArrayLayout layout_;
  std::size_t part_bytes_ = 0;
  std::vector<Allocation> copies_;  // One for each part.
  std::vector<std::byte> packed_;   // For an array with gaps, on its way.
};

}  // namespace bandwright::internal
