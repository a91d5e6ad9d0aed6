// Conformance: limiters and dither, alone and between matrices.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "audio/paths.h"
#include "bandwright/error.h"
#include "run/registry.h"
#include "support/jobs.h"
#include "support/targets.h"

namespace bandwright::internal::testing {
namespace {

using Chains = OnEveryTarget;
using enum Shaper::Kind;

constexpr Precision kSingle = Precision::float32;
constexpr Precision kDouble = Precision::float64;

double soft(double x, double level) {
  const double s = std::clamp(x / level, -1.5, 1.5);
  return level * (s - s * s * s / 6.75);
}

/// As long as the input.
Signal convolved(const Signal& input, const FirMatrix& matrix) {
  Signal output{static_cast<Index>(matrix.outputs), input.frames};
  for (const FirPath& path : matrix.paths) {
    const Fir& taps = matrix.filters[path.filter];
    for (Index tap = 0; tap < std::ssize(taps); ++tap) {
      const Index delay = static_cast<Index>(path.delay) + tap;
      for (Index frame = delay; taps[tap] != 0 && frame < input.frames; ++frame) {
        output.at(static_cast<Index>(path.output), frame) +=
            path.gain * taps[tap] * input.at(static_cast<Index>(path.input), frame - delay);
      }
    }
  }
  return output;
}

TEST_P(Chains, EachLineGoesThroughItsOwnShapersInOrder) {
  const std::vector<Shaper> shapers = {
      {quantise, 3, 0x1p-4}, {soft_limit, 2, 0.3}, {hard_limit, 0, 0.5}, {hard_limit, 3, 0.40625}};
  for (const Precision precision : {kSingle, kDouble}) {
    const Signal input = noise(4, 5003, precision);
    const Signal output = run_passes(*device(), schedule_shaping(4, shapers, precision), input, input.frames);
    for (Index frame = 0; frame < input.frames; ++frame) {
      ASSERT_EQ(output.at(0, frame), std::clamp(input.at(0, frame), -0.5, 0.5));
      ASSERT_EQ(output.at(1, frame), input.at(1, frame));
      ASSERT_NEAR(output.at(2, frame), soft(input.at(2, frame), 0.3), precision == kSingle ? 1.5e-7 : 3e-16);
      ASSERT_EQ(output.at(3, frame), std::clamp(std::rint(16 * input.at(3, frame)) / 16, -0.40625, 0.40625));
    }
  }
}

TEST_P(Chains, EachDitherHasItsOwnNoiseOnEveryDevice) {
  constexpr double kStep = 0x1p-15;
  const FirMatrix plain = fan_out({{1}}, 1);
  const Chain chain = {{plain, {{dither, 0, kStep, 0}, {dither, 0, kStep, 1}}},
                       {plain, {{dither, 0, kStep, 2}}}};
  const Signal silence{1, 20001};
  const Encoding dithering{.format = SampleFormat::s16, .dither = Dither::tpdf};
  const Signal output =
      run_chain(*device(), chain, silence, {.encoding = dithering, .chunk_samples = 2000}).output;
  double power = 0;
  for (const double sample : output.samples) power += sample * sample / (kStep * kStep);
  // Each of the four adds a variance of 1/4. With one noise for all it would be 4 in all.
  EXPECT_NEAR(power / static_cast<double>(output.frames), 1, 0.04);
  EXPECT_TRUE(output ==
              run_chain(*open_device("cpu", {}).device, chain, silence, {.encoding = dithering}).output);
}

TEST_P(Chains, LinksOfUnrelatedHopsJoinUpAcrossChunks) {
  const FirMatrix mixing{.inputs = 2,
                         .outputs = 2,
                         .filters = {sparse_filter(90, 2), {0.5}},
                         .paths = {{.input = 0, .output = 0},
                                   {.input = 1, .output = 0, .delay = 11},
                                   {.input = 1, .output = 1, .filter = 1, .delay = 777}}};
  const Chain chain = {
      {fan_out({sparse_filter(40, 1), {2}}, 1), {{hard_limit, 0, 0.4}, {hard_limit, 1, 0.7}}},
      {mixing, {{hard_limit, 0, 0.2}}},
      {fan_out({sparse_filter(150, 3)}, 2)}};
  const Signal input = noise(1, 60001, kSingle);
  Signal expected = input;
  for (const Link& link : chain) {
    expected = convolved(expected, link.matrix);
    for (const Shaper& limiter : link.shapers) {
      for (Index frame = 0; frame < input.frames; ++frame) {
        double& sample = expected.at(limiter.line, frame);
        sample = std::clamp(sample, -limiter.level, limiter.level);
      }
    }
  }
  for (const Index chunk_samples : {0, 1}) {
    const Signal output = run_chain(*device(), chain, input, {.chunk_samples = chunk_samples}).output;
    EXPECT_THAT(output.samples, ::testing::Pointwise(::testing::DoubleNear(1e-6), expected.samples));
  }
}

TEST_P(Chains, ALimiterHidesNoOverflow) {
  const Chain chain = {{fan_out({{1e30}}, 1)}, {fan_out({{1e30}}, 1), {{hard_limit, 0, 1}}}};
  EXPECT_THAT([&] { run_chain(*device(), chain, noise(1, 100, kSingle), {}); },
              ::testing::ThrowsMessage<Error>(::testing::HasSubstr("overflows")));
}

INSTANTIATE_ON_EVERY_TARGET(Chains, Conformance);

}  // namespace
}  // namespace bandwright::internal::testing
