#pragma once

#include <cstddef>

#include "device/device.h"

namespace bandwright::internal {

/// Device memory that one queue's calls reuse, as large as the largest has needed.
class GrowingBuffer {
 public:
  /// Its contents are lost if it grows.
  Memory at_least(std::size_t bytes, Device& device, Queue& queue) {
    if (bytes > bytes_) {
      queue.wait();
      memory_.reset();
      bytes_ = 0;
      memory_ = device.allocate(bytes);
      bytes_ = bytes;
    }
    return {memory_.get()};
  }

 private:
  Allocation memory_;
  std::size_t bytes_ = 0;
};

}  // namespace bandwright::internal
