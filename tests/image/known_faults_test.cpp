// Faults that users have met in other tools, each with its right answer.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "image/conformance.h"

namespace bandwright::internal::testing {
namespace {

using ::testing::ElementsAreArray;

constexpr Index kSide = 200;

class KnownFaults : public ImageConformance {
 protected:
  void expect_gain(double gain, const Gains& gains, Index u, Index v) const {
    const Picture picture = wave(kSide, kSide, u, v);
    const Picture output = filter({picture.lengths, gains, {.edge = Edge::wrap}}, picture);
    double worst = 0;
    for (std::size_t i = 0; i < picture.values.size(); ++i) {
      const double error = std::abs(output.values[i] - gain * picture.values[i]);
      if (!(error <= worst)) worst = std::isnan(error) ? HUGE_VAL : error;
    }
    EXPECT_LE(worst, 2e-6) << "at bin " << u << ", " << v << ", whose gain is " << gain;
  }
};

TEST_P(KnownFaults, ABlurOfNothingChangesNothing) {
  for (const std::vector<Index>& size :
       {std::vector<Index>{1, 1}, {1, 2}, {7, 1}, {45, 45}, {243, 256}, {660, 550}}) {
    for (const PixelType type : {PixelType::u8, PixelType::f32}) {
      const DenseImage dense{size, blur_gains(0), {}, type};
      const Picture input = random_picture(problem_of(dense));
      EXPECT_EQ(filter(dense, input), input);
    }
  }
}

TEST_P(KnownFaults, EveryQuadrantHasTheSameGain) {
  for (const auto& [u, v] : {std::pair{5, 0}, {0, 5}, {3, 4}, {3, -4}, {-4, 3}})
    expect_gain(16.0 / 17, lowpass(10.0 / kSide), u, v);
}

TEST_P(KnownFaults, ButterworthHalvesAWaveAtItsCutoff) {
  expect_gain(0.5, lowpass(0.125), kSide / 8, 0);
  expect_gain(0.5, lowpass(0.125), 15, 20);
}

TEST_P(KnownFaults, ButterworthOfAHighOrderDoesNotOverflow) {
  const Gains steep = lowpass(0.005, {.order = 10});
  expect_gain(1, steep, 0, 0);
  expect_gain(0.5, steep, 1, 0);
  expect_gain(0, steep, kSide / 2, kSide / 2);

  const Gains steepest = highpass(0.05, {.order = 1000});
  expect_gain(0, steepest, 9, 0);
  expect_gain(1, steepest, 11, 0);
  expect_gain(1, steepest, kSide / 2, kSide / 2);
}

TEST_P(KnownFaults, BinsOnAnIdealCircleAreOutside) {
  // The double nearest to 0.1 is above it, and that nearest to 0.3 is below.
  for (const Index radius : {20, 25, 35, 60}) {
    const Gains ideal = lowpass(static_cast<double>(radius) / kSide, {.shape = MaskShape::ideal});
    const Index three = radius / 5 * 3, four = radius / 5 * 4;
    for (const auto& [u, v] :
         {std::pair<Index, Index>{radius, 0}, {0, radius}, {three, four}, {four, -three}}) {
      expect_gain(0, ideal, u, v);
      expect_gain(1, ideal, std::max<Index>(u - 1, 0), u == 0 ? v - 1 : v);
    }
  }
}

TEST_P(KnownFaults, PaddingAKernelWithZerosChangesNothing) {
  const Gains small = uneven_kernel(11, 11);
  std::vector<double> taps(41 * 41);
  for (Index row = 0; row < 11; ++row)
    std::copy_n(&small.kernel->values[row * 11], 11, &taps[(row + 15) * 41 + 15]);
  for (const Edge edge : kEdges) {
    const DenseImage direct{{64, 64}, small, {.edge = edge}};
    const Picture input = random_picture(problem_of(direct));
    const Expectation expectation(problem_of(direct), input, Periods{});
    EXPECT_TRUE(expectation.is_met_by(filter(direct, input)));
    EXPECT_TRUE(
        expectation.is_met_by(filter({{64, 64}, kernel_gains({41, 41}, taps), {.edge = edge}}, input)))
        << ", padded";
  }
}

TEST_P(KnownFaults, EdgeModesAreNotMixedUp) {
  const std::pair<Edge, std::vector<double>> answers[] = {{Edge::zero, {3, 6, 5}},
                                                          {Edge::wrap, {6, 6, 6}},
                                                          {Edge::reflect, {4, 6, 8}},
                                                          {Edge::mirror, {5, 6, 7}},
                                                          {Edge::nearest, {4, 6, 8}}};
  for (const auto& [edge, answer] : answers) {
    for (const std::vector<Index>& size : {std::vector<Index>{1, 3}, {3, 1}}) {
      const DenseImage dense{size, kernel_gains({size[0], size[1]}, {1, 1, 1}), {.edge = edge}};
      EXPECT_THAT(filter(dense, {size, {1, 2, 3}}).values, ElementsAreArray(answer))
          << text_of(problem_of(dense));
    }
  }
}

TEST_P(KnownFaults, AKernelIsNeitherReversedNorShifted) {
  // Its centre is the third tap, which lands on the impulse.
  const Picture impulse{{1, 6}, {0, 0, 0, 1, 0, 0}};
  EXPECT_THAT(
      filter({impulse.lengths, kernel_gains({1, 4}, {1, 2, 3, 4}), {.edge = Edge::zero}}, impulse).values,
      ElementsAreArray({0, 1, 2, 3, 4, 0}));
}

using Races = ImageConformance;

TEST_P(Races, AHundredRunsAreIdentical) {
  const ImageProblem problem = problem_of({{768, 1280}, lowpass(0.125)});
  const Filtering filtering = through_program(*device(), problem, plan(problem));
  const Picture input = random_picture(problem), first = filtering(input);
  EXPECT_TRUE(Expectation(problem, input, Periods{}).is_met_by(first));
  for (int run = 1; run < 100; ++run) ASSERT_EQ(filtering(input), first) << "in run " << run;
}

INSTANTIATE_ON(cpu_targets(), KnownFaults, Image);
INSTANTIATE_ON(uncapped_gpus(), KnownFaults, SlowImage);
INSTANTIATE_ON(best_cpu() + uncapped_gpus(), Races, SlowImage);

}  // namespace
}  // namespace bandwright::internal::testing
