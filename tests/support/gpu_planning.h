// For planning as if for a GPU, on a machine that need not have one.
#pragma once

#include "device/gpu/transform_layout.h"

namespace bandwright::internal::testing {

/// The work-groups of an H100 under CUDA.
inline constexpr GpuResources kLargeGpu{.local_bytes = 232448, .lanes = 1024, .has_double = true};

/// With unbounded memory, and no passes in tandem.
inline Limits limits_of(const GpuResources& resources) {
  return {.float32 = transform_limits(Precision::float32, resources),
          .float64 = transform_limits(Precision::float64, resources),
          .chunk_samples = 1 << 20};
}

}  // namespace bandwright::internal::testing
