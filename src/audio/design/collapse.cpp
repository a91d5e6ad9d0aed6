#include "audio/design/collapse.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "audio/design/delay.h"
#include "audio/design/signal_flow.h"

namespace bandwright::internal {
namespace {

/// The sources that are a link's inputs, in rising order.
using Lines = std::vector<std::size_t>;

/// Appends the link that makes `outputs` from `inputs`.
void append_link(TimedChain& timed, const Lines& inputs, const std::vector<Signal>& outputs,
                 ResponseStore& store) {
  const auto start_of = [&](const Branch& branch) {
    return split_delay(branch.delay).start() - store.response_of(branch.parts).lead;
  };
  Index look_ahead = 0;
  for (const Signal& signal : outputs) {
    for (const Branch& branch : signal.branches) look_ahead = std::max(look_ahead, -start_of(branch));
  }
  timed.look_ahead += look_ahead;

  Link& link = timed.chain.emplace_back(Link{.matrix = {.inputs = inputs.size(), .outputs = outputs.size()}});
  std::map<std::pair<Series, double>, std::size_t> filters;
  for (std::size_t output = 0; output < outputs.size(); ++output) {
    for (const Branch& branch : outputs[output].branches) {
      const SplitDelay delay = split_delay(branch.delay);
      const auto [filter, is_new] = filters.try_emplace({branch.parts, delay.fraction}, filters.size());
      if (is_new) link.matrix.filters.push_back(interpolated(store.response_of(branch.parts).taps, delay));
      link.matrix.paths.push_back({.input = static_cast<std::size_t>(
                                       std::ranges::lower_bound(inputs, branch.source) - inputs.begin()),
                                   .output = output,
                                   .filter = filter->second,
                                   .gain = branch.gain,
                                   .delay = static_cast<std::size_t>(look_ahead + start_of(branch))});
    }
    for (const Shaper& shaper : outputs[output].shapers) {
      link.shapers.emplace_back(shaper).line = static_cast<std::int32_t>(output);
    }
  }
}

/// Each shaper goes in the first link that has all its sources, and later links pass its result on untouched
/// until the last that needs it. The outputs are all made in the last link.
TimedChain link_up(SignalFlow flow, std::size_t inputs, ResponseStore& store) {
  std::vector<int> ready_after(inputs, 0);  // For each source, a count of links.
  const auto links_needed = [&](Signal& signal) {
    std::erase_if(signal.branches, [](const Branch& branch) { return branch.gain == 0; });
    int links = 1;
    for (const Branch& branch : signal.branches) links = std::max(links, ready_after[branch.source] + 1);
    return links;
  };
  for (Signal& source : std::span(flow.sources).subspan(inputs)) ready_after.push_back(links_needed(source));
  int links = 1;
  for (Signal& output : flow.outputs) links = std::max(links, links_needed(output));

  std::vector<Lines> lines(links);
  std::vector<std::vector<Signal>> made(links);
  made.back() = std::move(flow.outputs);
  for (int link = links - 1; link > 0; --link) {
    std::set<std::size_t> needed;
    for (const Signal& signal : made[link]) {
      for (const Branch& branch : signal.branches) needed.insert(branch.source);
    }
    lines[link].assign(needed.begin(), needed.end());
    for (const std::size_t source : needed) {
      made[link - 1].push_back(ready_after[source] == link ? flow.sources[source]
                                                           : Signal{.branches = {{.source = source}}});
    }
  }
  for (std::size_t input = 0; input < inputs; ++input) lines[0].push_back(input);

  TimedChain timed;
  for (int link = 0; link < links; ++link) append_link(timed, lines[link], made[link], store);
  return timed;
}

void set_timing(TimedChain& timed, const SignalFlow& linear, ResponseStore& store) {
  std::set<Series> used;
  Index delay = 0;
  for (const Signal& output : linear.outputs) {
    for (const Branch& branch : output.branches) {
      // Gains and delays alone are no filter, and have no peak.
      if (!branch.parts.empty()) used.insert(branch.parts);
      delay = std::max(delay, split_delay(branch.delay).rounded_up());
    }
  }
  Index length = 1;
  std::optional<Index> earliest;
  for (const Series& series : used) {
    const ImpulseResponse& response = store.response_of(series);
    length = std::max(length, store.length_of(series));
    if (const std::optional<Index> peak = peak_of(response.taps)) {
      const Index time = *peak - response.lead;
      earliest = std::min(time, earliest.value_or(time));
    }
  }
  timed.latency = std::max<Index>(0, earliest.value_or(0));
  timed.tail = length - 1 + delay;
}

}  // namespace

void separate_noises(Chain& chain) {
  std::int32_t dithers = 0;
  for (Link& link : chain) {
    for (Shaper& shaper : link.shapers) {
      if (shaper.kind == Shaper::Kind::dither) shaper.noise = dithers++;
    }
  }
}

TimedChain collapse(const Pipeline& pipeline, const CollapseOptions& options) {
  ResponseStore store(options.precision);
  // First, since it sees the whole of each channel's delay, and so can name the filter that makes it too
  // long.
  const SignalFlow linear = trace(pipeline, options.gain, Shapers::left_out, store);
  TimedChain timed = link_up(trace(pipeline, options.gain, Shapers::kept, store), pipeline.inputs, store);
  set_timing(timed, linear, store);
  separate_noises(timed.chain);
  return timed;
}

WayResponses impulse_responses(const Pipeline& pipeline, const CollapseOptions& options) {
  ResponseStore store(options.precision);
  const TimedChain timed =
      link_up(trace(pipeline, options.gain, Shapers::left_out, store), pipeline.inputs, store);
  const FirMatrix& matrix = timed.chain.front().matrix;
  WayResponses responses{.ways = std::vector(matrix.outputs, std::vector<Fir>(matrix.inputs)),
                         .look_ahead = timed.look_ahead};
  for (const FirPath& path : matrix.paths) {
    const Fir& taps = matrix.filters[path.filter];
    Fir& response = responses.ways[path.output][path.input];
    response.resize(std::max(response.size(), path.delay + taps.size()));
    for (std::size_t n = 0; n < taps.size(); ++n) response[path.delay + n] += path.gain * taps[n];
  }
  drop_silent_look_ahead(responses);
  return responses;
}

}  // namespace bandwright::internal
