#pragma once

#include <atomic>
#include <bit>
#include <cstdint>

#include "plan/launch.h"

namespace bandwright::internal {

constexpr bool is_higher_peak(float peak, float other) {
  return std::bit_cast<std::uint32_t>(peak) > std::bit_cast<std::uint32_t>(other);
}

inline void accumulate(Meter& total, Meter part) {
  if (is_higher_peak(part.peak, total.peak)) total.peak = part.peak;
  total.clipped += part.clipped;
}

inline void accumulate_atomically(Meter& total, Meter part) {
  const std::atomic_ref peak(total.peak);
  float seen = peak.load(std::memory_order_relaxed);
  while (is_higher_peak(part.peak, seen) && !peak.compare_exchange_weak(seen, part.peak)) {
  }
  if (part.clipped > 0) std::atomic_ref(total.clipped) += part.clipped;
}

}  // namespace bandwright::internal
