#pragma once

#include "bandwright/precision.h"
#include "core/integers.h"
#include "plan/pass.h"

namespace bandwright::internal {

/// The lengths, in complex points, that a device transforms in one pass.
struct TransformLimits {
  int smallest = 0;
  int largest_fast = 0;  ///< Longer lines outgrow a cache.
  int largest = 0;       ///< 0 where the device lacks this precision.
};

/// All that planning knows of a device.
struct Limits {
  TransformLimits float32;
  TransformLimits float64;
  bool shares_host_memory = false;  ///< Passes read and write ordinary memory, with no copies.
  int threads = 1;                  ///< Host threads that compute; 1 for a GPU.
  Index chunk_samples = 0;          ///< About how many output samples make a launch worth its overhead.

  [[nodiscard]] const TransformLimits& transforms(Precision precision) const {
    return precision == Precision::float32 ? float32 : float64;
  }
};

/// Throws unless a device with these limits can run the pass.
void check_points(const SpectralPass& pass, const TransformLimits& limits);

}  // namespace bandwright::internal
