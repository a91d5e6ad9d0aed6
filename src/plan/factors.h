#pragma once

#include <span>
#include <vector>

#include "core/integers.h"

namespace bandwright::internal {

/// Whether a positive length has no prime factor above 13.
bool is_smooth(Index length);

/// The least number from `length` on that is a product of these primes, of which 2 is the first.
Index next_product(Index length, std::span<const int> primes);

/// From a positive `length` on, the first that is quick to transform.
Index quick_length(Index length);

/// The divisors of `length` from 2 to `most`, rising.
std::vector<Index> divisors_of(Index length, Index most);

}  // namespace bandwright::internal
