#include "audio/convolution_schedule.h"

#include <algorithm>
#include <cmath>

#include "audio/filter_terms.h"
#include "audio/schedule_arrays.h"
#include "audio/spectral_steps.h"
#include "core/fail.h"

namespace bandwright::internal {
namespace {

// A chunk grows to outweigh its history, but not beyond this many samples.
constexpr Index kMostChunkSamples = Index{1} << 23;

/// How one matrix is to be computed.
class Convolution {
 public:
  Convolution(const FirMatrix& matrix, Precision precision, Index block, const Limits& limits)
      : paths_(sort_paths(matrix)), precision_(precision) {
    check_precision(precision, limits);
    for (const Path& path : paths_.direct) longest_delay_ = std::max(longest_delay_, path.delay);
    if (!paths_.spectral.empty())
      partitioning_ = choose_partitioning(paths_.spectral, block, precision, limits);
  }

  [[nodiscard]] const Partitioning& partitioning() const { return partitioning_; }
  [[nodiscard]] Index hop() const { return partitioning_.hop; }
  [[nodiscard]] Index recent_history() const { return std::max(longest_delay_, overlap()); }
  [[nodiscard]] Index history() const {
    return std::max(longest_delay_, overlap() + partitioning_.ring_lead());
  }

  /// About this many frames, in whole hops. Where the hop is short, a block takes up far more than its
  /// frames, and there are fewer.
  [[nodiscard]] Index chunk_near(Index frames) const {
    const Index block_frames = std::max(hop(), partitioning_.block_samples() / 2);
    return std::max<Index>(1, divide_up(frames, block_frames)) * hop();
  }

  void add_steps(Schedule& schedule, const Ends& ends) const {
    if (!paths_.spectral.empty())
      add_spectral_steps(schedule, paths_.spectral, partitioning_, precision_, ends);
    if (paths_.direct_outputs.empty()) return;
    FilterTerms direct = direct_terms(paths_.direct);
    const std::vector<Route> routes = route_terms(direct.terms, &Term::output, paths_.direct_outputs);
    schedule.steps.push_back({.pass = MixPass{precision_},
                              .input = ends.input,
                              .output = ends.output,
                              .lines = std::ssize(routes),
                              .lead = ends.lead,
                              .routes = add_table(schedule, routes),
                              .terms = add_table(schedule, direct.terms),
                              .filters = add_reals(schedule, direct.filters, 1, precision_)});
  }

 private:
  [[nodiscard]] Index overlap() const { return paths_.spectral.empty() ? 0 : partitioning_.overlap(); }

  SortedPaths paths_;
  Precision precision_;
  Partitioning partitioning_;
  Index longest_delay_ = 0;
};

void add_shaping(Schedule& schedule, Index lines, std::vector<Shaper> shapers, Precision precision,
                 const Ends& ends) {
  std::ranges::stable_sort(shapers, {}, &Shaper::line);
  std::vector<Route> routes(lines);
  for (Index line = 0; line < lines; ++line) routes[line].line = static_cast<std::int32_t>(line);
  std::vector<std::int32_t> terms;
  std::vector<double> levels;
  for (const Shaper& shaper : shapers) {
    if (shaper.line < 0 || shaper.line >= lines || !(shaper.level > 0) ||
        !std::isnormal(static_cast<float>(shaper.level))) {
      fail(ErrorCode::invalid_argument, "channel {} of {} cannot be limited or dithered at a level of {:g}",
           shaper.line + 1, lines, shaper.level);
    }
    Route& route = routes[shaper.line];
    if (route.terms++ == 0) route.first_term = static_cast<std::int32_t>(terms.size());
    terms.push_back(shaper.noise << kShaperKindBits | static_cast<std::int32_t>(shaper.kind));
    levels.push_back(shaper.level);
  }
  schedule.steps.push_back({.pass = ShapePass{precision},
                            .input = ends.input,
                            .output = ends.output,
                            .lines = lines,
                            .lead = ends.lead,
                            .routes = add_table(schedule, routes),
                            .terms = add_table(schedule, terms),
                            .filters = add_reals(schedule, levels, 1, precision)});
}

Schedule between_reals(std::size_t inputs, std::size_t outputs, Precision precision) {
  return {.inputs = static_cast<Index>(inputs),
          .outputs = static_cast<Index>(outputs),
          .input_format = format_of(precision),
          .output_format = format_of(precision)};
}

/// For the input of each link, and last for the chain's output: the frames that a run needs before its first.
std::vector<Index> leads_of(std::span<const Convolution> links, const Schedule& schedule) {
  std::vector<Index> leads(links.size() + 1);
  for (std::size_t i = links.size(); i-- > 0;) {
    const Index to_block = begins_on_block(schedule, leads[i + 1], links[i].hop()) ? 0 : links[i].hop();
    leads[i] = leads[i + 1] + to_block + links[i].history();
  }
  return leads;
}

}  // namespace

Schedule schedule_convolution(const FirMatrix& matrix, Precision precision, Index block,
                              const Limits& limits) {
  const Convolution convolution(matrix, precision, block, limits);
  Schedule schedule = between_reals(matrix.inputs, matrix.outputs, precision);
  schedule.hop = convolution.hop();
  schedule.history = convolution.history();
  schedule.recent_history = convolution.recent_history();

  // One queue has all the threads, and each should get a few blocks, or a few rows of one.
  const Index channels = std::max(schedule.inputs, schedule.outputs);
  const Index samples = std::max(limits.chunk_samples / channels, 2 * schedule.hop) * limits.threads;
  schedule.chunk = convolution.chunk_near(convolution.partitioning().rows > 1
                                              ? limits.chunk_points / channels
                                              : std::min(samples, kMostChunkSamples / channels));
  convolution.add_steps(schedule, {});
  return schedule;
}

Schedule schedule_shaping(std::size_t lines, const std::vector<Shaper>& shapers, Precision precision) {
  Schedule schedule = between_reals(lines, lines, precision);
  add_shaping(schedule, schedule.inputs, shapers, precision, {});
  return schedule;
}

EncodePass encode_pass(Precision precision, const Encoding& encoding) {
  return {.precision = precision,
          .format = encoding.format,
          .clip = encoding.clip,
          .dither = is_float(encoding.format) ? Dither::none : encoding.dither,
          .metered = true};
}

Schedule schedule_stream(const Chain& chain, Precision precision, const StreamShape& input,
                         const Encoding& encoding, const Limits& limits) {
  Schedule schedule{.inputs = input.channels,
                    .outputs = input.channels,
                    .input_format = input.format,
                    .output_format = encoding.format};
  std::vector<Convolution> links;
  Index channels = input.channels;
  Index tail = 0;
  for (const Link& link : chain) {
    links.emplace_back(link.matrix, precision, 0, limits);
    if (static_cast<Index>(link.matrix.inputs) != schedule.outputs) {
      fail(ErrorCode::invalid_argument, "the filters take {} channels, but the input has {}",
           link.matrix.inputs, schedule.outputs);
    }
    schedule.outputs = static_cast<Index>(link.matrix.outputs);
    channels = std::max(channels, schedule.outputs);
    tail += tail_of(link.matrix);
  }
  const Convolution& longest = *std::ranges::max_element(links, {}, &Convolution::hop);
  schedule.hop = longest.hop();
  const std::vector<Index> leads = leads_of(links, schedule);
  schedule.history = schedule.recent_history = leads.front();

  // Chunks are independent, so each goes over its history again.
  Index chunk =
      std::max(limits.chunk_samples / channels, std::min(2 * schedule.history, kMostChunkSamples / channels));
  if (input.frames) chunk = std::min(chunk, *input.frames + tail + 1);
  schedule.chunk = longest.chunk_near(chunk);

  ArrayId samples = add_samples(schedule, schedule.inputs, leads.front(), precision);
  schedule.steps.push_back({.pass = DecodePass{.precision = precision, .format = input.format},
                            .output = samples,
                            .lines = schedule.inputs,
                            .lead = leads.front()});
  for (std::size_t i = 0; i < chain.size(); ++i) {
    const auto lines = static_cast<Index>(chain[i].matrix.outputs);
    const ArrayId filtered = add_samples(schedule, lines, leads[i + 1], precision);
    links[i].add_steps(schedule, {samples, filtered, leads[i + 1]});
    samples = filtered;
    if (!chain[i].shapers.empty())
      add_shaping(schedule, lines, chain[i].shapers, precision, {samples, samples, leads[i + 1]});
  }
  schedule.steps.push_back({.pass = encode_pass(precision, encoding),
                            .input = samples,
                            .lines = schedule.outputs,
                            .gain = encoding.gain});
  return schedule;
}

}  // namespace bandwright::internal
