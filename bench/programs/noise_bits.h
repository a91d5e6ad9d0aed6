#pragma once

#include <cstdint>

#ifdef __CUDACC__
#define ON_HOST_AND_DEVICE __host__ __device__
#else
#define ON_HOST_AND_DEVICE
#endif

namespace bandwright::bench {

/// The SplitMix64 hash of the index, so that any lane can make any part of the noise.
ON_HOST_AND_DEVICE inline std::uint64_t noise_bits(std::uint64_t index) {
  std::uint64_t bits = (index + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  return (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
}

}  // namespace bandwright::bench
