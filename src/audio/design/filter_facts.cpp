#include "audio/design/filter_facts.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "audio/design/long_dft.h"

namespace bandwright::internal {

FilterFacts facts_of(std::span<const double> filter) {
  constexpr std::size_t kLongestPeriod = std::size_t{1} << 15;
  const std::size_t period = std::min(std::bit_ceil(32 * filter.size()), kLongestPeriod);
  FilterFacts facts{.taps = std::ssize(filter)};
  // Taps a period apart meet the same exponentials, so folding them loses nothing at these frequencies.
  std::vector<double> folded(period);
  double largest = 0;
  for (std::size_t tap = 0; tap < filter.size(); ++tap) {
    folded[tap & (period - 1)] += filter[tap];
    if (std::abs(filter[tap]) <= largest) continue;
    largest = std::abs(filter[tap]);
    facts.peak = static_cast<Index>(tap);
  }
  const std::vector<Spectrum> spectra = long_dft({folded}, static_cast<Index>(period));
  facts.dc_gain = spectra[0][0].real();
  facts.gain = std::abs(std::ranges::max(spectra[0], {}, [](auto bin) { return std::norm(bin); }));
  return facts;
}

}  // namespace bandwright::internal
