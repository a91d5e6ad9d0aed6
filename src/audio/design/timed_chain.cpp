#include "audio/design/timed_chain.h"

#include <algorithm>
#include <cmath>

namespace bandwright::internal {

StreamOptions stream_options_for(const TimedChain& timed, Length length) {
  return {.skip = timed.look_ahead + (length == Length::aligned ? timed.latency : 0),
          .extra = length == Length::full ? timed.tail : 0};
}

std::optional<Index> peak_of(const Fir& filter) {
  const auto peak = std::ranges::max_element(filter, {}, [](double tap) { return std::abs(tap); });
  if (peak == filter.end() || *peak == 0) return std::nullopt;
  return peak - filter.begin();
}

}  // namespace bandwright::internal
