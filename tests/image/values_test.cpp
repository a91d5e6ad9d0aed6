// What becomes of values on their way in and out: types, rounding, saturation, tones and ranges.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "image/conformance.h"

namespace bandwright::internal::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;

const std::vector<Index> kSize = {3, 36, 40};

Gains gain_of(double gain) { return kernel_gains({1, 1}, {gain}); }

// Planes whose means differ, so that one plane's cannot pass for another's.
Picture stepped_planes(PixelType type) {
  Picture picture = noise_between(0, 100, kSize, type);
  for (Index i = 0; i < std::ssize(picture.values); ++i) {
    const Index plane = i / picture.plane_pixels();
    picture.values[i] = std::round(picture.values[i]) + 60 * plane;
  }
  return picture;
}

using Values = ImageConformance;

TEST_P(Values, EachTypeInAndOut) {
  // The CPU has all the pairs below.
  for (const PixelType type : {PixelType::s8, PixelType::s16, PixelType::u32, PixelType::s32})
    check({kSize, lowpass(0.125), {.edge = Edge::wrap}, type});
}

TEST_P(Values, IntegersSaturateInSinglePrecision) {
  // Single precision rounds the highest 32-bit integers up, to values that would wrap.
  const Picture input{{1, 6}, {-1e30F, -0x1p32, 7, 0x1p31, 0x1p32, 1e30F}};
  for (const PixelType type : kPixelTypes) {
    if (is_float(type)) continue;
    const double lowest = lowest_of(type), highest = highest_of(type);
    EXPECT_THAT(filter({input.lengths, Gains{}, {}, PixelType::f32, type}, input).values,
                ElementsAre(lowest, lowest, 7, std::min(highest, 0x1p31), highest, highest))
        << name_of(type);
  }
}

TEST_P(Values, IntegersAreRoundedToNearest) {
  const Picture input{{1, 6}, {-1.75, -1.25, -0.25, 0.25, 0.75, 100.625}};
  EXPECT_THAT(filter({input.lengths, Gains{}, {}, PixelType::f32, PixelType::s8}, input).values,
              ElementsAre(-2, -1, 0, 0, 1, 101));
}

TEST_P(Values, AMaximumSaturatesIntegersOnly) {
  const Picture input{{1, 3}, {1022, 1024, 70000}};
  DenseImage dense{input.lengths, Gains{}, {.maximum = 1023}, PixelType::f32, PixelType::u16};
  EXPECT_THAT(filter(dense, input).values, ElementsAre(1022, 1023, 1023));
  dense.output = PixelType::f32;
  EXPECT_EQ(filter(dense, input), input);
}

TEST_P(Values, RingingSaturatesAtBothEnds) {
  Picture input = noise_between(0, 1, kSize, PixelType::u8);
  for (double& value : input.values) value *= 255;
  check({kSize, lowpass(0.45) * gain_of(1.5), {.edge = Edge::wrap, .tone = Tone::mean}, PixelType::u8},
        input);
}

TEST_P(Values, EachPlaneKeepsItsOwnMean) {
  for (const Edge edge : {Edge::wrap, Edge::zero})
    check({kSize, highpass(0.1), {.edge = edge}, PixelType::u8}, stepped_planes(PixelType::u8));
}

TEST_P(Values, AllPlanesShareOneRangeOfMagnitudes) {
  const ImageOptions options{.edge = Edge::wrap, .tone = Tone::magnitude, .normalize = true};
  check({kSize, highpass(0.1), options, PixelType::u8}, stepped_planes(PixelType::u8));
}

/// On each route: three fused passes in every flavour, the ordinary FFT, and a stencil.
class ManyValues : public ImageConformance {
 protected:
  void check_each_route(ImageOptions options, const Picture& input, PixelType from, PixelType to) const {
    for (const Edge edge : kEdges) {
      options.edge = edge;
      for (const Gains& gains : {highpass(0.1), blur_gains(1) * gain_of(0.5), symmetric_kernel(17, 3)}) {
        const DenseImage dense{input.lengths, gains, options, from, to};
        check(dense, input);
        check(problem_of(dense), unfused(device()->limits()), input);
      }
      check({input.lengths, uneven_kernel(3, 3), options, from, to}, input);
    }
  }
};

TEST_P(ManyValues, EveryPairOfTypes) {
  for (const PixelType from : kPixelTypes) {
    for (const PixelType to : kPixelTypes) {
      const DenseImage dense{{21, 35}, highpass(0.2), {.edge = Edge::wrap}, from, to};
      check(dense);
      check_unfused(dense);
      check({{21, 35}, uneven_kernel(2, 3), {}, from, to});
      check({{21, 35}, Sobel{.scale = 0.125}, {}, from, to});
    }
  }
}

TEST_P(ManyValues, EveryTypeInTheOtherPrecision) {
  for (const PixelType type : kPixelTypes) {
    const bool is_single = precision_for(type) == Precision::float32;
    const ImageOptions options{.precision = is_single ? Precision::float64 : Precision::float32};
    for (const Gains& gains : {lowpass(0.2), uneven_kernel(2, 3)}) check({{21, 35}, gains, options, type});
  }
}

TEST_P(ManyValues, WideIntegersSaturateOnEveryRouteInSinglePrecision) {
  for (const PixelType type : {PixelType::u32, PixelType::s32}) {
    check_each_route({.tone = Tone::as_is, .precision = Precision::float32},
                     noise_between(-1e10, 1e10, kSize, PixelType::f32), PixelType::f32, type);
  }
}

TEST_P(ManyValues, TheAutomaticToneGoesByTheOutputsSign) {
  for (const PixelType to : {PixelType::u8, PixelType::s16, PixelType::f32})
    check_each_route({}, stepped_planes(PixelType::u8), PixelType::u8, to);
}

TEST_P(ManyValues, TheMeanTone) {
  for (const PixelType type : {PixelType::f32, PixelType::f64})
    check_each_route({.tone = Tone::mean}, stepped_planes(type), type, type);
}

TEST_P(ManyValues, TheOtherTones) {
  for (const Tone tone : {Tone::as_is, Tone::magnitude})
    check_each_route({.tone = tone}, stepped_planes(PixelType::u8), PixelType::u8, PixelType::u8);
}

TEST_P(ManyValues, Normalizing) {
  const Picture input = stepped_planes(PixelType::u8);
  check_each_route({.normalize = true}, input, PixelType::u8, PixelType::f32);
  check_each_route({.normalize = true, .maximum = 1023}, input, PixelType::u8, PixelType::u16);
}

TEST_P(ManyValues, NormalizingBeginsAtZeroOrBelow) {
  const DenseImage dense{{1, 3}, Gains{}, {.normalize = true}, PixelType::s16, PixelType::s8};
  EXPECT_THAT(filter(dense, {{1, 3}, {100, 200, 500}}).values, ElementsAre(25, 51, 127));
  EXPECT_THAT(filter(dense, {{1, 3}, {-100, 0, 400}}).values, ElementsAre(0, 25, 127));
  EXPECT_THAT(filter(dense, {{1, 3}, {-600, -500, -100}}).values, ElementsAre(0, 25, 127));
}

TEST_P(ManyValues, NormalizingLeavesBlackAlone) {
  for (const Operation& operation : {Operation(lowpass(0.1)), Operation(Sobel{})})
    EXPECT_THAT(filter({kSize, operation, {.normalize = true}}, Picture{kSize}).values, Each(0));
}

TEST_P(ManyValues, NormalizingDoesNotStretchTheRoundingNoiseOfAFlatPicture) {
  for (const Edge edge : {Edge::wrap, Edge::reflect, Edge::nearest}) {
    Picture flat{{300, 451}};
    std::ranges::fill(flat.values, 4000);
    const ImageOptions options{.edge = edge, .tone = Tone::magnitude, .normalize = true};
    EXPECT_THAT(filter({flat.lengths, highpass(0.125), options, PixelType::u16}, flat).values, Each(0));
  }
}

TEST_P(ManyValues, SobelSaturatesOrIsNormalized) {
  for (const bool normalize : {false, true}) check({kSize, Sobel{}, {.normalize = normalize}, PixelType::u8});
}

TEST_P(ManyValues, ABlackPlaneBesideABrightOneStaysBlack) {
  Picture input = noise_between(0, 1e6, {2, 35, 42}, PixelType::f32);
  std::fill_n(input.values.begin(), input.plane_pixels(), 0);
  for (const Edge edge : kEdges) {
    const Picture output = filter({input.lengths, lowpass(0.1), {.edge = edge}}, input);
    EXPECT_EQ(std::count(output.values.begin(), output.values.begin() + input.plane_pixels(), 0),
              input.plane_pixels());
  }
}

INSTANTIATE_ON(cpu_targets(), Values, Image);
INSTANTIATE_ON(uncapped_gpus(), Values, SlowImage);
INSTANTIATE_ON(best_cpu(), ManyValues, Image);
INSTANTIATE_ON(cpu_targets(), ManyValues, SlowImage);

}  // namespace
}  // namespace bandwright::internal::testing
