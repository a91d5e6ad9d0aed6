#pragma once

#include <bit>
#include <cstdint>

namespace bandwright::internal {

/// Counts and positions of samples. Signed, because a filter looks back before frame 0.
using Index = std::int64_t;

/// For `value` >= 0.
constexpr Index divide_up(Index value, Index divisor) { return (value + divisor - 1) / divisor; }
constexpr Index round_up(Index value, Index multiple) { return divide_up(value, multiple) * multiple; }
constexpr Index round_down(Index value, Index multiple) { return value / multiple * multiple; }

/// The remainder in [0, divisor), for negative values too.
constexpr Index wrap_around(Index value, Index divisor) { return (value % divisor + divisor) % divisor; }

/// Where point `point` of a line lies among its samples, for a cosine transform.
constexpr Index even_then_odd(Index point, Index length) {
  return 2 * point < length ? 2 * point : 2 * (length - point) - 1;
}

constexpr int exact_log2(Index power_of_two) {
  return std::countr_zero(static_cast<std::uint64_t>(power_of_two));
}

}  // namespace bandwright::internal
