// The oracle's two methods agree with each other and with known answers, and its verdict can be no.
#include <gmock/gmock.h>

#include <cmath>

#include "image/expectation.h"

namespace bandwright::internal::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::Pointwise;

TEST(ImageOracle, ExtendsEachEdgeAsScipyDoes) {
  // The last tap alone looks three pixels back.
  const auto before = [](Edge edge) {
    return convolve_directly({{1, 4}, {1, 2, 3, 4}}, {1, 7, 0, 3, {0, 0, 0, 0, 0, 0, 1}}, edge).values;
  };
  EXPECT_THAT(before(Edge::reflect), ElementsAre(3, 2, 1, 1));
  EXPECT_THAT(before(Edge::mirror), ElementsAre(4, 3, 2, 1));
  EXPECT_THAT(before(Edge::nearest), ElementsAre(1, 1, 1, 1));
  EXPECT_THAT(before(Edge::wrap), ElementsAre(2, 3, 4, 1));
  EXPECT_THAT(before(Edge::zero), ElementsAre(0, 0, 0, 1));
}

TEST(ImageOracle, SpectraAgreeWithDirectSums) {
  const Picture input = noise_between(-1, 1, {2, 13, 27}, PixelType::f64);
  const Gains kernel = uneven_kernel(4, 7);
  for (const Edge edge : kEdges) {
    Periods periods = {natural_period(13, edge), natural_period(27, edge)};
    if (periods[0] == 0) periods = {41, 64};
    EXPECT_THAT(filter_spectrally(input, kernel, edge, periods).values,
                Pointwise(DoubleNear(1e-15), convolve_directly(input, *kernel.kernel, edge).values));
    EXPECT_THAT(filter_spectrally(input, blur_gains(0.8), edge, periods).values,
                Pointwise(DoubleNear(1e-15), blur_directly(input, 0.8, edge).values));
  }
}

TEST(ImageOracle, EachShapeHasItsGainAtTheCutoffAndAtTwiceThat) {
  const auto gains_of = [](MaskShape shape) {
    const std::vector<Exact> column = ExactGains(lowpass(0.1, {.shape = shape}), {10, 10}).column(0);
    return std::vector<double>({static_cast<double>(column[0].real()), static_cast<double>(column[1].real()),
                                static_cast<double>(column[8].real())});
  };
  EXPECT_THAT(gains_of(MaskShape::butterworth), Pointwise(DoubleNear(1e-15), {1.0, 0.5, 1.0 / 17}));
  EXPECT_THAT(gains_of(MaskShape::gaussian), Pointwise(DoubleNear(1e-15), {1.0, 0.5, 1.0 / 16}));
  EXPECT_THAT(gains_of(MaskShape::ideal), ElementsAre(1, 0, 0));
}

TEST(ImageOracle, SobelOfASlope) {
  const Picture slope{{3, 3}, {0, 3, 6, 4, 7, 10, 8, 11, 14}};
  EXPECT_EQ(sobel_directly(slope, {}, Edge::nearest).values[4], 56);
  EXPECT_EQ(sobel_directly(slope, {0.5, Sobel::Norm::l2}, Edge::nearest).values[4], 20);
}

TEST(ImageOracle, RefusesOneFloatThatIsSlightlyOffOrNaN) {
  const ImageProblem problem = problem_of({{64, 64}, lowpass(0.1)});
  const Expectation expectation(problem, random_picture(problem), Periods{});
  Picture output = expectation.picture();
  EXPECT_TRUE(expectation.is_met_by(output));
  output.values[100] += 0.01;
  EXPECT_FALSE(expectation.is_met_by(output));
  output.values[100] = NAN;
  EXPECT_FALSE(expectation.is_met_by(output));
}

TEST(ImageOracle, AcceptsRoundingAndRefusesTruncation) {
  const ImageProblem problem = problem_of({{64, 64}, lowpass(0.1), {}, PixelType::u8});
  const Expectation expectation(problem, random_picture(problem), Periods{});
  Picture rounded = expectation.picture(), truncated = expectation.picture();
  for (double& value : rounded.values) value = std::round(value);
  for (double& value : truncated.values) value = std::floor(value);
  EXPECT_TRUE(expectation.is_met_by(rounded));
  EXPECT_FALSE(expectation.is_met_by(truncated));
}

}  // namespace
}  // namespace bandwright::internal::testing
