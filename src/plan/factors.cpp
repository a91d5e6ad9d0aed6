#include "plan/factors.h"

#include <algorithm>
#include <array>
#include <bit>

namespace bandwright::internal {

bool is_smooth(Index length) {
  for (const int prime : {2, 3, 5, 7, 11, 13}) {
    while (length % prime == 0) length /= prime;
  }
  return length == 1;
}

Index next_product(Index length, std::span<const int> primes) {
  if (primes.size() == 1) return static_cast<Index>(std::bit_ceil(static_cast<std::uint64_t>(length)));
  const std::span<const int> smaller = primes.first(primes.size() - 1);
  Index best = next_product(length, smaller);
  for (Index power = 1; power <= best / primes.back();) {
    power *= primes.back();
    best = std::min(best, power * next_product(divide_up(length, power), smaller));
  }
  return best;
}

Index quick_length(Index length) { return next_product(length, std::array{2, 3, 5, 7}); }

std::vector<Index> divisors_of(Index length, Index most) {
  std::vector<Index> divisors;
  for (Index divisor = 2; divisor <= std::min(length, most); ++divisor) {
    if (length % divisor == 0) divisors.push_back(divisor);
  }
  return divisors;
}

}  // namespace bandwright::internal
