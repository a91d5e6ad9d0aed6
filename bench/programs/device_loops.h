// For kernels that stride over an array, and sum what they find.
#pragma once

#include <cuda_runtime.h>

#include <cstddef>

namespace bandwright::bench {

constexpr int kLanes = 256;
constexpr int kBlocks = 2048;  // Enough to fill the device.

__device__ inline std::size_t first_index() { return std::size_t{blockIdx.x} * kLanes + threadIdx.x; }
__device__ inline std::size_t index_step() { return std::size_t{gridDim.x} * kLanes; }

// Every lane of a warp must call this.
__device__ inline void add_to(double2* total, double2 share) {
  for (int distance = 16; distance > 0; distance /= 2) {
    share.x += __shfl_down_sync(~0u, share.x, distance);
    share.y += __shfl_down_sync(~0u, share.y, distance);
  }
  if (threadIdx.x % 32 == 0) {
    atomicAdd(&total->x, share.x);
    atomicAdd(&total->y, share.y);
  }
}

}  // namespace bandwright::bench
