#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "device/device.h"
#include "fft/weights.h"

namespace bandwright::internal {

/// Tables on one device. Programs that differ only in direction, strides or batch share theirs, which last as
/// long as one of them does. Safe to use from many threads.
class SharedWeights {
 public:
  /// Null where there are none.
  Allocation tables_of(const std::vector<Weights>& weights, Precision precision, Device& device);

 private:
  struct Entry {
    std::vector<Weights> weights;
    Precision precision;
    std::weak_ptr<void> tables;
  };

  std::mutex mutex_;
  std::vector<Entry> entries_;
};

}  // namespace bandwright::internal
