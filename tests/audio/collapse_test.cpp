#include "audio/design/collapse.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

#include "audio/design/biquad.h"
#include "bandwright/error.h"
#include "reference_response.h"

namespace bandwright::internal {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;
using Channels = std::vector<std::vector<double>>;
using Action = std::variant<LinearFilter, Shaper>;

constexpr CollapseOptions kDouble{.precision = Precision::float64};
constexpr Shaper kLimiter{.kind = Shaper::Kind::hard_limit, .level = 0.5};
constexpr Shaper kDither{.kind = Shaper::Kind::dither, .level = 0x1p-15};

void add(Pipeline& pipeline, const Action& action, std::vector<std::size_t> channels) {
  pipeline.steps.emplace_back(FilterStep{pipeline.filters.size(), std::move(channels)});
  pipeline.filters.push_back({"filter " + std::to_string(pipeline.filters.size()), action});
}

LinearFilter low_pass(double frequency) {
  return {.sections = {biquad::pass(biquad::Side::low, frequency, 0.7)}};
}

std::vector<double> filtered(const std::vector<double>& x, const Recursion& filter) {
  std::vector<double> y(x.size());
  for (std::size_t n = 0; n < x.size(); ++n) {
    for (std::size_t k = 0; k < filter.b.size() && k <= n; ++k) y[n] += filter.b[k] * x[n - k];
    for (std::size_t k = 1; k < filter.a.size() && k <= n; ++k) y[n] -= filter.a[k] * y[n - k];
  }
  return y;
}

void add_delayed(const std::vector<double>& x, double gain, std::size_t delay, std::vector<double>& y) {
  for (std::size_t n = delay; n < y.size(); ++n) y[n] += gain * x[n - delay];
}

void apply_to(std::vector<double>& x, const Action& action) {
  if (const auto* shaper = std::get_if<Shaper>(&action)) {
    for (double& sample : x) {
      const double s = std::clamp(sample / shaper->level, -1.5, 1.5);
      sample = shaper->level *
               (shaper->kind == Shaper::Kind::soft_limit ? s - s * s * s / 6.75 : std::clamp(s, -1.0, 1.0));
    }
    return;
  }
  const auto& filter = std::get<LinearFilter>(action);
  std::vector<double> y(x.size());
  add_delayed(filtered(x, {.b = filter.taps}), filter.gain, std::lround(filter.delay), y);
  for (const Recursion& section : filter.sections) y = filtered(y, section);
  x = y;
}

/// One step after another, by the definitions.
Channels through(const Pipeline& pipeline, Channels channels) {
  for (const auto& step : pipeline.steps) {
    if (const auto* mixer = std::get_if<MixerStep>(&step)) {
      Channels mixed(mixer->outputs, std::vector<double>(channels[0].size()));
      for (const auto& feed : mixer->feeds)
        add_delayed(channels[feed.input], feed.gain, 0, mixed[feed.output]);
      channels = mixed;
    } else {
      const auto& [filter, targets] = std::get<FilterStep>(step);
      for (const std::size_t channel : targets) apply_to(channels[channel], pipeline.filters[filter].action);
    }
  }
  return channels;
}

Channels through(const Chain& chain, Channels channels) {
  for (const auto& [matrix, shapers] : chain) {
    EXPECT_EQ(matrix.inputs, channels.size());
    Channels next(matrix.outputs, std::vector<double>(channels[0].size()));
    for (const FirPath& path : matrix.paths) {
      add_delayed(filtered(channels.at(path.input), {.b = matrix.filters.at(path.filter)}), path.gain,
                  path.delay, next.at(path.output));
    }
    for (const Shaper& shaper : shapers) apply_to(next.at(shaper.line), shaper);
    channels = next;
  }
  return channels;
}

Pipeline random_pipeline(std::mt19937& random) {
  const auto real = [&] { return std::uniform_real_distribution<double>(-1, 1)(random); };
  Pipeline pipeline{.inputs = 2};
  std::size_t channels = 2;
  for (int step = 0; step < 14; ++step) {
    std::vector<std::size_t> some;
    for (std::size_t channel = 0; channel < channels; ++channel) {
      if (random() % 3 != 0) some.push_back(channel);
    }
    const std::vector<Action> actions = {LinearFilter{.gain = random() % 8 == 0 ? 0 : 2 * real()},
                                         LinearFilter{.delay = static_cast<double>(random() % 5)},
                                         LinearFilter{.taps = {real(), real(), real()}},
                                         low_pass(0.25 + 0.1 * real()),
                                         kLimiter,
                                         Shaper{.kind = Shaper::Kind::soft_limit, .level = 0.3}};
    if (const std::size_t choice = random() % (actions.size() + 2); choice < actions.size()) {
      add(pipeline, actions[choice], some);
      continue;
    }
    MixerStep mixer{.outputs = 1 + random() % 3};
    while (mixer.feeds.size() < 5)
      mixer.feeds.push_back({random() % channels, random() % mixer.outputs, real()});
    channels = mixer.outputs;
    pipeline.steps.emplace_back(mixer);
  }
  return pipeline;
}

TEST(Collapse, RandomPipelinesGiveWhatTheirStepsGiveOneByOne) {
  std::mt19937 random(1);
  const std::vector<double> noise = random_taps(160);
  const Channels input = {{noise.begin(), noise.begin() + 80}, {noise.begin() + 80, noise.end()}};
  for (int trial = 0; trial < 300; ++trial) {
    const Pipeline pipeline = random_pipeline(random);
    const TimedChain timed = collapse(pipeline, kDouble);
    ASSERT_EQ(timed.look_ahead, 0);
    const Channels expected = through(pipeline, input);
    const Channels actual = through(timed.chain, input);
    ASSERT_EQ(actual.size(), expected.size());
    for (std::size_t channel = 0; channel < actual.size(); ++channel) {
      ASSERT_THAT(actual[channel], ::testing::Pointwise(::testing::DoubleNear(1e-13), expected[channel]))
          << trial;
    }
  }
}

TEST(Collapse, GainsAndWholeDelaysStayPathsOfOneTap) {
  Pipeline pipeline{.inputs = 2};
  add(pipeline, LinearFilter{.gain = 4, .delay = 1000.25}, {0});
  add(pipeline, LinearFilter{.gain = 0.125, .delay = 0.75, .sections = {biquad::peak(0.01, 0, 1)}}, {0});
  const TimedChain timed = collapse(pipeline, {});
  const FirMatrix& matrix = timed.chain.at(0).matrix;
  EXPECT_THAT(matrix.filters, ElementsAre(Fir{1}));
  EXPECT_EQ(matrix.paths.at(0).gain, 0.5);
  EXPECT_EQ(matrix.paths.at(0).delay, 1001);
  EXPECT_EQ(timed.tail, 1001);
}

TEST(Collapse, EqualFiltersAreStoredOnceWhateverTheirNamesOrderGainOrDelay) {
  Pipeline pipeline{.inputs = 2};
  add(pipeline, low_pass(0.1), {0});
  add(pipeline, LinearFilter{.gain = 2, .delay = 9, .taps = {1, 2, 3}}, {0});
  add(pipeline, LinearFilter{.taps = {1, 2, 3}}, {1});
  add(pipeline, low_pass(0.1), {1});
  EXPECT_EQ(collapse(pipeline, {}).chain.at(0).matrix.filters.size(), 1);
}

TEST(Collapse, ShapersShareALinkUnlessOneDependsOnAnotherThroughAFilter) {
  Pipeline pipeline{.inputs = 2};
  add(pipeline, kLimiter, {0});
  add(pipeline, low_pass(0.1), {1});
  add(pipeline, kLimiter, {1});
  add(pipeline, LinearFilter{.gain = -0.5, .delay = 3}, {0, 1});
  add(pipeline, kDither, {0, 1});
  const Chain chain = collapse(pipeline, {.gain = 0.5}).chain;
  ASSERT_EQ(chain.size(), 1);
  std::vector<double> levels;
  for (const Shaper& shaper : chain[0].shapers) levels.push_back(shaper.level);
  EXPECT_THAT(levels, ElementsAre(0.125, kDither.level, 0.125, kDither.level));
  add(pipeline, low_pass(0.2), {0});
  add(pipeline, kLimiter, {0, 1});
  add(pipeline, low_pass(0.2), {1});
  EXPECT_EQ(collapse(pipeline, {}).chain.size(), 2);
}

TEST(Collapse, MixersInARowDoNotMultiplyThePaths) {
  Pipeline pipeline{.inputs = 2};
  for (int stage = 0; stage < 40; ++stage) {
    add(pipeline, LinearFilter{.taps = {0.5, 0.01 * stage}}, {0});
    pipeline.steps.emplace_back(MixerStep{2, {{0, 0, 0.7}, {0, 1, 0.7}, {1, 0, 0.7}, {1, 1, -0.7}}});
  }
  EXPECT_EQ(collapse(pipeline, {}).chain.at(0).matrix.paths.size(), 4);
}

TEST(Collapse, FractionalDelaysKeepTheirTimeThroughAMix) {
  Pipeline pipeline{.inputs = 1, .steps = {MixerStep{2, {{0, 0, 1}, {0, 1, 1}}}}};
  add(pipeline, LinearFilter{.delay = 2.25}, {0});
  add(pipeline, LinearFilter{.delay = 7}, {1});
  pipeline.steps.emplace_back(MixerStep{1, {{0, 0, 1}, {1, 0, 0.5}}});
  add(pipeline, LinearFilter{.delay = 0.5}, {0});
  const WayResponses responses = impulse_responses(pipeline, kDouble);
  for (const long double frequency : {0.01L, 0.2L, 0.4L}) {
    const LongComplex expected = delay_of_turns(frequency * 2.75L) + 0.5L * delay_of_turns(frequency * 7.5L);
    const LongComplex actual =
        response_at(responses.ways.at(0).at(0), frequency) / delay_of_turns(frequency * responses.look_ahead);
    EXPECT_LT(std::abs(actual - expected), 3e-6);
  }
  EXPECT_EQ(collapse(pipeline, kDouble).tail, 8);
}

TEST(Collapse, TheLatencyIsTheEarliestPeakWhateverIsDelayedMutedOrLimited) {
  Pipeline pipeline{.inputs = 2};
  add(pipeline, LinearFilter{.gain = 0, .delay = 50, .taps = {0, 0.5, 1}}, {0});
  add(pipeline, LinearFilter{.taps = {0, 0, 0, 0, 1}}, {1});
  add(pipeline, kLimiter, {0, 1});
  add(pipeline, LinearFilter{.taps = {0, 0, 0, 1, 0}, .lead = 2}, {0, 1});
  const TimedChain timed = collapse(pipeline, {});
  EXPECT_EQ(timed.latency, 3);
  EXPECT_EQ(timed.tail, 4 + 2 + 50);
}

TEST(Collapse, DoublePrecisionKeepsMoreOfARecursionButNotALongerTail) {
  Pipeline pipeline{.inputs = 1};
  add(pipeline, LinearFilter{.sections = {{.b = {1}, .a = {1, -0.5}}}}, {0});
  const TimedChain single = collapse(pipeline, {});
  const TimedChain wide = collapse(pipeline, kDouble);
  // After n taps 2^(1 - n) is left, and the root of the energy is 1.15.
  EXPECT_EQ(single.chain[0].matrix.filters[0].size(), 28);
  EXPECT_EQ(wide.chain[0].matrix.filters[0].size(), 54);
  EXPECT_EQ(single.tail, 27);
  EXPECT_EQ(wide.tail, 27);
}

TEST(Collapse, NamesTheFilterThatNeverEnds) {
  const auto refusal_of = [](const LinearFilter& filter) {
    return [filter] {
      Pipeline pipeline{.inputs = 1};
      add(pipeline, LinearFilter{.delay = 1e7}, {0});
      add(pipeline, filter, {0});
      collapse(pipeline, {});
    };
  };
  EXPECT_THAT(refusal_of({.sections = {{.b = {1}, .a = {1, -1}}}}),
              ThrowsMessage<Error>(HasSubstr("filter 1: is unstable")));
  EXPECT_THAT(refusal_of(low_pass(1e-7)), ThrowsMessage<Error>(HasSubstr("filter 1: rings for more than")));
  EXPECT_THAT(refusal_of({.delay = 1e7}),
              ThrowsMessage<Error>(HasSubstr("filter 1: brings a channel's delay")));
}

}  // namespace
}  // namespace bandwright::internal
