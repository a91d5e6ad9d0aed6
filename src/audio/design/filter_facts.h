#pragma once

#include <optional>
#include <span>

#include "core/integers.h"

namespace bandwright::internal {

/// What shows at a glance whether a filter is the one that was meant.
struct FilterFacts {
  Index taps = 0;
  std::optional<Index> peak;  ///< The first tap of the greatest magnitude. A filter of zeros has none.
  double dc_gain = 0;         ///< The sum of the taps.
  double gain = 0;            ///< The greatest, of those at up to 16385 evenly spaced frequencies.
};

/// Costs one pass over the taps and one small transform.
FilterFacts facts_of(std::span<const double> filter);

}  // namespace bandwright::internal
