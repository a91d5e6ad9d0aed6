#include "audio/design/recursion.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace bandwright::internal {
namespace {

// A pole at 20 Hz amplifies each rounding error some 10^5 times, which would show in double precision.
using Wide = long double;

/// One section, fed a block at a time.
class RunningSection {
 public:
  RunningSection(const Recursion& recursion, Index block)
      : order_(std::max(std::ssize(recursion.a), std::ssize(recursion.b)) - 1),
        inputs_(order_ + block),
        outputs_(order_ + block) {
    for (Index lag = 0; lag < std::ssize(recursion.b); ++lag) {
      if (recursion.b[lag] != 0) forward_.push_back({lag, recursion.b[lag]});
    }
    for (Index lag = std::ssize(recursion.a) - 1; lag > 0; --lag) {
      if (recursion.a[lag] != 0) feedback_.push_back({lag, recursion.a[lag]});
    }
  }

  void run(std::vector<Wide>& block) {
    // Subnormal numbers are slow, and a recursion can circle among them for ever.
    constexpr Wide kVanishing = 1e-200;
    std::ranges::copy(block, inputs_.begin() + order_);
    for (Index n = order_; n < std::ssize(inputs_); ++n) {
      Wide sum = 0;
      for (const auto& [lag, weight] : forward_) sum += weight * inputs_[n - lag];
      for (const auto& [lag, weight] : feedback_) sum -= weight * outputs_[n - lag];
      outputs_[n] = std::abs(sum) < kVanishing ? 0 : sum;
    }
    std::copy(outputs_.begin() + order_, outputs_.end(), block.begin());
    std::copy(inputs_.end() - order_, inputs_.end(), inputs_.begin());
    std::copy(outputs_.end() - order_, outputs_.end(), outputs_.begin());
  }

 private:
  struct Term {
    Index lag;
    double weight;
  };

  Index order_;
  std::vector<Term> forward_;
  std::vector<Term> feedback_;
  std::vector<Wide> inputs_;  ///< `order_` frames of the past, then the block.
  std::vector<Wide> outputs_;
};

}  // namespace

// Schur and Cohn's test: the roots of a polynomial are inside the unit circle if its last coefficient k is,
// and so are the roots of the polynomial less k times its reverse.
bool has_poles_within(const Recursion& recursion, double radius) {
  std::vector<Wide> a;
  a.reserve(recursion.a.size());
  for (const double coefficient : recursion.a) a.push_back(coefficient / std::pow(Wide{radius}, a.size()));
  for (Index order = std::ssize(a) - 1; order > 0; --order) {
    const Wide k = a[order] / a[0];
    if (std::isnan(k) || std::abs(k) >= 1) return false;
    for (Index low = 0, high = order; k != 0 && low <= high; ++low, --high) {
      const Wide first = a[low], last = a[high];
      a[low] = first - k * last;
      a[high] = last - k * first;
    }
  }
  return true;
}

Index taps_above(std::span<const double> taps, double floor) {
  const double allowed = floor * std::sqrt(std::inner_product(taps.begin(), taps.end(), taps.begin(), 0.0));
  Index count = std::ssize(taps);
  for (double dropped = 0; count > 1; --count) {
    dropped += std::abs(taps[count - 1]);
    if (dropped > allowed) break;
  }
  return count;
}

std::optional<Fir> ring_out(std::span<const double> taps, std::span<const Recursion> sections, double floor) {
  constexpr Index kMostFrames = 2 * kLongestRinging;
  // An echo's response has gaps, but none as long as its order.
  Index frames = 1024;
  for (const Recursion& section : sections) frames += std::ssize(section.a);
  std::vector<RunningSection> running;
  running.reserve(sections.size());
  for (const Recursion& section : sections) running.emplace_back(section, frames);

  Fir response;
  std::vector<Wide> block(frames);
  double energy = 0;
  for (Index first = 0; first < std::ssize(taps) + kMostFrames; first += frames) {
    for (Index n = 0; n < frames; ++n) block[n] = first + n < std::ssize(taps) ? taps[first + n] : 0;
    for (RunningSection& section : running) section.run(block);
    double largest = 0;
    for (const Wide wide : block) {
      const double tap = response.emplace_back(static_cast<double>(wide));
      energy += tap * tap;
      largest = std::max(largest, std::abs(tap));
    }
    // A slow pole may hide under a fast one. So go on until the level could last to the limit unnoticed.
    if (first >= std::ssize(taps) && largest * kMostFrames <= floor * std::sqrt(energy)) {
      response.resize(taps_above(response, floor));
      return response;
    }
  }
  return std::nullopt;
}

}  // namespace bandwright::internal
