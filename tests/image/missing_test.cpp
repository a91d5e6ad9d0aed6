// Pixels that are NaN or infinite.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "image/conformance.h"
#include "image/exact_restoring.h"

namespace bandwright::internal::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::Each;

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr Index kHeight = 30, kWidth = 35, kPlane = kHeight * kWidth;

// Plane 0 is whole. Plane 1 lacks single pixels, plane 2 a block that takes several rounds, and plane 3 all.
Picture with_holes() {
  Picture picture = noise_between(50, 100, {4, kHeight, kWidth}, PixelType::f32);
  picture.values[kPlane] = kNaN;
  picture.values[kPlane + 500] = kInfinity;
  picture.values[2 * kPlane - 1] = -kInfinity;
  for (Index y = 0; y < 20; ++y) std::fill_n(&picture.values[2 * kPlane + y * kWidth + 5], 25, kNaN);
  std::fill_n(&picture.values[3 * kPlane], kPlane, kNaN);
  return picture;
}

class MissingPixels : public ImageConformance {
 protected:
  // The filter must see the filled picture, and then put back or not what was missing.
  void check_holes(DenseImage dense, const Limits& limits) const {
    const Picture input = with_holes();
    dense.lengths = input.lengths;
    const ImageProblem problem = problem_of(dense);
    SCOPED_TRACE(text_of(problem));
    const ImageSchedule schedule = schedule_image(problem, limits);
    const Picture expected = Expectation(problem, fill_directly(input), schedule.periods).picture();
    Picture output = through_program(*device(), problem, schedule)(input);
    for (std::size_t i = 0; i < input.values.size(); ++i) {
      if (dense.options.missing != Missing::keep || std::isfinite(input.values[i])) continue;
      ASSERT_THAT(output.values[i], ::testing::NanSensitiveDoubleEq(input.values[i])) << i;
      output.values[i] = expected.values[i];
    }
    EXPECT_LT(relative_error(output, expected), dense.input == PixelType::f64 ? 1e-13 : 2e-5);
  }

  void check_holes(const DenseImage& dense) const { check_holes(dense, device()->limits()); }
};

TEST_P(MissingPixels, AreFilledFromTheirNeighbours) {
  check_holes({{}, Gains{}, {.missing = Missing::fill}});
  check_holes({{}, lowpass(0.2), {.missing = Missing::fill}, PixelType::f64});
  check_holes({{}, Sobel{}, {.missing = Missing::fill}});
}

TEST_P(MissingPixels, ArePutBack) {
  for (const bool in_place : {false, true}) {
    for (const bool normalize : {false, true})
      check_holes({.operation = lowpass(0.2),
                   .options = {.normalize = normalize, .missing = Missing::keep},
                   .in_place = in_place});
  }
}

TEST_P(MissingPixels, InChunksAndOnLinesTooLongToFuse) {
  Limits limits = device()->limits();
  limits.chunk_points = kPlane;
  for (const Limits& each : {limits, unfused(limits)})
    check_holes({{}, lowpass(0.2), {.missing = Missing::keep}}, each);
}

TEST_P(MissingPixels, OneThatIsLeftCoversAFlatPicture) {
  Picture input{{kHeight, kWidth}, std::vector(kPlane, kNaN)};
  input.values[0] = 100;
  const DenseImage dense{
      input.lengths, blur_gains(2), {.missing = Missing::fill}, PixelType::f32, PixelType::u8};
  EXPECT_THAT(filter(dense, input).values, Each(100));
}

TEST_P(MissingPixels, AWholePlaneOfAVolumeIsFilledFromTheNext) {
  Picture input{{5, kHeight, kWidth}, std::vector(5 * kPlane, 100.0)};
  std::fill_n(&input.values[2 * kPlane], kPlane, kNaN);
  const DenseImage dense{input.lengths, blur_gains(2), {.missing = Missing::fill, .z_spacing = 10}};
  EXPECT_THAT(filter(volume(dense), input).values, Each(DoubleNear(100, 1e-3)));
}

TEST_P(MissingPixels, DoNotSpoilADeconvolution) {
  Picture input{{kHeight, kWidth}, std::vector(kPlane, 100.0)};
  input.values[77] = kNaN;
  const DenseImage dense{input.lengths, uneven_deblur({3, 3}, {}), {.missing = Missing::fill}};
  EXPECT_THAT(filter(dense, input).values, Each(DoubleNear(100, 0.01)));
}

INSTANTIATE_ON(best_cpu(), MissingPixels, Image);
INSTANTIATE_ON(uncapped_gpus(), MissingPixels, SlowImage);

}  // namespace
}  // namespace bandwright::internal::testing
