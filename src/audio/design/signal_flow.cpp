#include "audio/design/signal_flow.h"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "audio/design/delay.h"
#include "core/fail.h"

namespace bandwright::internal {
namespace {

using Branches = std::vector<Branch>;

bool is_muted(const Branch& branch) { return branch.gain == 0; }

bool needs_no_taps(const Branch& branch) {
  return branch.parts.empty() && split_delay(branch.delay).fraction == 0;
}

/// A gain after a limiter is the same gain before one whose level has moved with it.
void amplify(Signal& signal, double gain) {
  for (Branch& branch : signal.branches) branch.gain *= gain;
  for (Shaper& shaper : signal.shapers) {
    if (is_limiter(shaper)) shaper.level *= std::abs(gain);
  }
}

/// Sorted, and with those that differ only in gain made one.
Branches merged(Branches branches) {
  std::ranges::sort(branches);
  const auto course_of = [](const Branch& branch) {
    return std::tie(branch.source, branch.delay, branch.parts);
  };
  Branches result;
  for (Branch& branch : branches) {
    if (!result.empty() && course_of(result.back()) == course_of(branch)) {
      result.back().gain += branch.gain;
    } else {
      result.push_back(std::move(branch));
    }
  }
  // A channel that is muted as a whole keeps its branches, for their timing.
  if (!std::ranges::all_of(result, is_muted)) std::erase_if(result, is_muted);
  return result;
}

class Tracer {
 public:
  Tracer(const Pipeline& pipeline, Shapers shapers, ResponseStore& store)
      : pipeline_(pipeline), shapers_(shapers), store_(store), sources_(pipeline.inputs) {
    for (std::size_t input = 0; input < pipeline.inputs; ++input) channels_.push_back({{.source = input}});
  }

  void operator()(const FilterStep& step) {
    const NamedFilter& filter = pipeline_.filters[step.filter];
    if (const auto* shaper = std::get_if<Shaper>(&filter.action)) {
      if (shapers_ == Shapers::left_out) return;
      for (const std::size_t channel : step.channels) shape(channels_[channel], *shaper);
      return;
    }
    const Series parts = store_.add(filter);
    for (const std::size_t channel : step.channels) {
      for (Branch& branch : channels_[channel]) extend(branch, filter, parts);
    }
  }

  void operator()(const MixerStep& step) {
    std::vector<Branches> mixed(step.outputs);
    for (const MixerStep::Feed& feed : step.feeds) {
      for (const Branch& branch : channels_[feed.input])
        mixed[feed.output].emplace_back(branch).gain *= feed.gain;
    }
    for (Branches& branches : mixed) branches = summed(merged(std::move(branches)));
    channels_ = std::move(mixed);
  }

  SignalFlow finish(double gain) {
    SignalFlow flow;
    for (const Branches& branches : channels_) amplify(flow.outputs.emplace_back(signal_of(branches)), gain);
    flow.sources = std::move(sources_);
    return flow;
  }

 private:
  static void extend(Branch& branch, const NamedFilter& filter, const Series& parts) {
    const auto& linear = std::get<LinearFilter>(filter.action);
    branch.gain *= linear.gain;
    branch.delay += linear.delay;
    if (branch.delay > kMaxDelay) {
      fail(ErrorCode::invalid_argument, "{}: brings a channel's delay to {} samples; the most is {}",
           filter.name, branch.delay, kMaxDelay);
    }
    for (const std::size_t part : parts)
      branch.parts.insert(std::ranges::upper_bound(branch.parts, part), part);
  }

  void shape(Branches& branches, const Shaper& shaper) {
    Signal signal = signal_of(branches);
    signal.shapers.push_back(shaper);
    branches = {{.source = sources_.size()}};
    sources_.push_back(std::move(signal));
  }

  /// Where the branches only pass on what a shaper gave, the signal is that shaper's again, and so it needs
  /// no further link. Limiters let a gain and a whole delay move in front of them.
  [[nodiscard]] Signal signal_of(const Branches& branches) const {
    if (branches.size() != 1 || branches[0].source < pipeline_.inputs) return {.branches = branches};
    const Branch& branch = branches[0];
    Signal signal = sources_[branch.source];
    const bool commutes =
        std::ranges::all_of(signal.shapers, is_limiter) || (branch.gain == 1 && branch.delay == 0);
    if (is_muted(branch) || !needs_no_taps(branch) || !commutes) return {.branches = branches};
    amplify(signal, branch.gain);
    for (Branch& earlier : signal.branches) earlier.delay += branch.delay;
    return signal;
  }

  /// Leaves one branch from each source, or their count would multiply at every mixer. A few that are only
  /// gains and delays stay apart, and so exact.
  Branches summed(const Branches& sorted) {
    constexpr std::size_t kMostApart = 32;
    Branches result;
    for (auto first = sorted.begin(); first != sorted.end();) {
      const std::span same(first, std::ranges::upper_bound(sorted, first->source, {}, &Branch::source));
      if (same.size() == 1 || (same.size() <= kMostApart && std::ranges::all_of(same, needs_no_taps))) {
        result.insert(result.end(), same.begin(), same.end());
      } else {
        result.push_back(store_.add_sum(same));
      }
      first += std::ssize(same);
    }
    return result;
  }

  const Pipeline& pipeline_;
  Shapers shapers_;
  ResponseStore& store_;
  std::vector<Signal> sources_;
  std::vector<Branches> channels_;
};

}  // namespace

SignalFlow trace(const Pipeline& pipeline, double gain, Shapers shapers, ResponseStore& store) {
  Tracer tracer(pipeline, shapers, store);
  for (const auto& step : pipeline.steps) std::visit(tracer, step);
  return tracer.finish(gain);
}

}  // namespace bandwright::internal
