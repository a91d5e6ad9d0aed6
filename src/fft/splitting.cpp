#include "fft/splitting.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include "core/fail.h"
#include "plan/factors.h"
#include "plan/transform_launch.h"

namespace bandwright::internal {
namespace {

// Columns come in runs of this many: whole vectors, and whole cache lines.
constexpr Index kRun = 16;

bool fits_one_pass(Index length, BatchShape batch, const TransformLimits& limits) {
  // Where lines are too few to fill the lanes, a line's own columns can.
  if (2 * batch.lines_in_a_run < limits.lines_abreast && length > 2 * kRun) return false;
  if (batch.adjacent) return length <= limits.longest_column;
  const bool is_power_of_two = std::has_single_bit(static_cast<std::uint64_t>(length));
  return length <= limits.longest_line && (is_power_of_two || length <= limits.longest_mixed_line);
}

class FactorSearch {
 public:
  FactorSearch(Index length, std::size_t passes, const TransformLimits& limits)
      : passes_(passes), limits_(limits), divisors_(divisors_of(length, limits.longest_column)) {
    extend(length);
  }

  /// Empty if that many passes cannot do it.
  [[nodiscard]] const std::vector<Index>& best() const { return best_; }

 private:
  void extend(Index rest) {
    const auto passes_left = static_cast<double>(passes_ - factors_.size());
    if (static_cast<double>(rest) > std::pow(limits_.longest_column, passes_left)) return;
    if (factors_.size() == passes_) {
      if (cost() >= least_cost_) return;
      least_cost_ = cost();
      best_ = factors_;
      return;
    }
    for (const Index divisor : divisors_) {
      if (rest % divisor != 0) continue;
      factors_.push_back(divisor);
      extend(rest / divisor);
      factors_.pop_back();
    }
  }

  // A pass costs 1, and more for each stage, for columns that end in part of a run, and for being long.
  [[nodiscard]] double cost() const {
    double total = 0;
    Index done = 1;
    for (const Index points : factors_) {
      const Index columns = done == 1 ? factors_.back() : done;
      const double stages = limits_.widest_radix == 0
                                ? 0
                                : std::ceil(std::log2(points) / std::log2(limits_.widest_radix) - 1e-9);
      const double ragged = static_cast<double>(round_up(columns, kRun)) / static_cast<double>(columns);
      // Long columns come few at a time. That costs the first pass little, since it stores whole rows.
      const double share = static_cast<double>(points) / limits_.longest_column;
      const double narrowness = 0.2 * share + (done == 1 ? 0.08 : 1.3) * share * share;
      total += (1 + 0.25 * stages + narrowness) * ragged + (columns % kRun == 0 ? 0 : 0.1);
      done *= points;
    }
    return total;
  }

  std::size_t passes_;
  const TransformLimits& limits_;
  std::vector<Index> divisors_;
  std::vector<Index> factors_;
  std::vector<Index> best_;
  double least_cost_ = std::numeric_limits<double>::infinity();
};

}  // namespace

Index working_length(Index length) {
  if (is_smooth(length)) return length;
  // The chirp is the same at the lags N - 1 and 1 - N, which may therefore share a place.
  // Mostly twos, which are the quickest; these odd parts keep the padding under a third.
  Index best = std::numeric_limits<Index>::max();
  for (const Index odd : {1, 3, 5, 9}) {
    best = std::min(best, odd * next_product(divide_up(2 * length - 2, odd), std::array{2}));
  }
  return best;
}

std::vector<Index> split_length(Index length, BatchShape batch, const TransformLimits& limits) {
  if (fits_one_pass(length, batch, limits)) return {length};
  for (std::size_t passes = 2; passes <= LineGeometry::kMostAxes; ++passes) {
    const FactorSearch search(length, passes, limits);
    if (!search.best().empty()) return search.best();
  }
  fail(ErrorCode::unsupported, "a transform of {} points is too long for this device", length);
}

}  // namespace bandwright::internal
