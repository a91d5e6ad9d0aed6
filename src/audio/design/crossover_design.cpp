#include "audio/design/crossover_design.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "audio/design/linkwitz_riley.h"
#include "audio/design/windowed_sinc.h"
#include "core/fail.h"
#include "core/host_memory.h"

namespace bandwright::internal {
namespace {

void check(const CrossoverOptions& options) {
  constexpr auto kInvalid = ErrorCode::invalid_argument;
  if (!std::isfinite(options.rate) || options.rate <= 0) {
    fail(kInvalid, "a crossover needs a sample rate above 0, not {}", options.rate);
  }
  if (options.splits.empty()) fail(kInvalid, "a crossover needs at least one split");
  if (options.taps > kMaxDesignedTaps) {
    fail(kInvalid, "{} taps are too many for a crossover; use at most {}", options.taps, kMaxDesignedTaps);
  }
  for (const double split : options.splits) {
    if (std::isnan(split) || split / options.rate <= 0) {
      fail(kInvalid, "a split must be above 0 Hz, not {}", split);
    }
    if (split >= options.rate / 2) {
      fail(kInvalid,
           "the split at {} Hz is not below the Nyquist frequency; at a rate of {} Hz use splits below {} Hz",
           split, options.rate, options.rate / 2);
    }
  }
  require_rising(options.splits);
}

std::vector<double> cycles_a_sample(const CrossoverOptions& options) {
  std::vector<double> splits = options.splits;
  for (double& split : splits) split /= options.rate;
  return splits;
}

int order_of(CrossoverShape shape) {
  switch (shape) {
    case CrossoverShape::lr2: return 2;
    case CrossoverShape::lr4: return 4;
    case CrossoverShape::lr8: return 8;
    default: fail(ErrorCode::invalid_argument, "{} is not a crossover shape", static_cast<int>(shape));
  }
}

/// A reason to have `half` taps on each side of the middle one.
struct Demand {
  double half = 0;
  std::string reason;
};

Demand at_lowest_split(double half, const CrossoverOptions& options) {
  return {half, fmt::format("the split at {} Hz", options.splits.front())};
}

Demand at_nyquist(double half, const CrossoverOptions& options) {
  return {half, fmt::format("the split at {} Hz with the Nyquist frequency at {} Hz", options.splits.back(),
                            options.rate / 2)};
}

// Every way must reach its full level, so no transition may meet another, 0 Hz or the Nyquist frequency.
std::vector<Demand> kaiser_demands(const CrossoverOptions& options) {
  const std::vector<double> splits = cycles_a_sample(options);
  std::vector demands = {at_lowest_split(kaiser_half_needed(splits.front()), options),
                         at_nyquist(kaiser_half_needed(0.5 - splits.back()), options)};
  for (std::size_t upper = 1; upper < splits.size(); ++upper) {
    demands.push_back(
        {kaiser_half_needed((splits[upper] - splits[upper - 1]) / 2),
         fmt::format("the way between {} and {} Hz", options.splits[upper - 1], options.splits[upper])});
  }
  return demands;
}

std::vector<Demand> linkwitz_riley_demands(const CrossoverOptions& options) {
  const std::vector<double> splits = cycles_a_sample(options);
  const int order = order_of(options.shape);
  return {at_lowest_split(linkwitz_riley_half_needed_at(splits.front(), order), options),
          at_nyquist(linkwitz_riley_half_needed_at_nyquist(splits, order), options)};
}

}  // namespace

void require_rising(const std::vector<double>& splits) {
  const auto before = std::ranges::adjacent_find(splits, std::greater_equal());
  if (before == splits.end()) return;
  fail(ErrorCode::invalid_argument,
       "the split at {} Hz follows the one at {} Hz; give splits in rising order", before[1], before[0]);
}

std::vector<Fir> design_ways(const CrossoverOptions& options) {
  const std::size_t taps = taps_of(options);
  const std::size_t count = options.splits.size() + 1;
  require_room_for_taps(fmt::format("a crossover of {} ways", count), static_cast<Index>(count * taps));
  const auto half = static_cast<Index>((taps - 1) / 2);
  const std::vector<double> splits = cycles_a_sample(options);
  std::vector<Fir> ways = options.shape == CrossoverShape::kaiser
                              ? kaiser_ways(splits, half)
                              : linkwitz_riley_ways(splits, order_of(options.shape), half);
  for (Fir& way : ways) way.resize(taps);
  return ways;
}

std::size_t taps_of(const CrossoverOptions& options) {
  check(options);
  if (options.taps != 0) return options.taps;
  std::size_t taps = 8192;
  for (double rate = 48000; rate < options.rate && taps < kMaxDesignedTaps; rate *= 2) taps *= 2;
  return taps;
}

TapsNeeded taps_needed(const CrossoverOptions& options) {
  check(options);
  const std::vector<Demand> demands =
      options.shape == CrossoverShape::kaiser ? kaiser_demands(options) : linkwitz_riley_demands(options);
  const Demand& greatest = *std::ranges::max_element(demands, {}, &Demand::half);
  const double half = std::min(std::ceil(greatest.half), static_cast<double>(kMaxDesignedTaps));
  return {2 * static_cast<std::size_t>(half) + 1, greatest.reason};
}

}  // namespace bandwright::internal
