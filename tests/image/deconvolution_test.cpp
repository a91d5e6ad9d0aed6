// Richardson-Lucy and Wiener, on planes and volumes.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "image/conformance.h"
#include "image/exact_restoring.h"
#include "image/kinds.h"

namespace bandwright::internal::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::Each;
using Method = DeconvolutionOptions::Method;

constexpr DeconvolutionOptions kWiener{.method = Method::wiener};

Deblur box(Index side, const DeconvolutionOptions& options) {
  return deconvolution_of({side, side}, std::vector(side * side, 1.0), options);
}

Picture middle_of(const Picture& picture, Index margin) {
  Picture middle{{picture.height() - 2 * margin, picture.width() - 2 * margin}};
  for (Index y = 0; y < middle.height(); ++y)
    std::copy_n(&picture.values[(y + margin) * picture.width() + margin], middle.width(),
                &middle.values[y * middle.width()]);
  return middle;
}

class RichardsonLucy : public ImageConformance {
 protected:
  void check_iteration(const ImageProblem& problem, const Limits& limits, double lowest = 1) const {
    const Picture input = noise_between(lowest, 200, problem.lengths, problem.input.type);
    const Picture exact =
        richardson_lucy_directly(input, std::get<Deblur>(problem.operation), problem.options.edge);
    const Picture output = through_program(*device(), problem, schedule_image(problem, limits))(input);
    EXPECT_LT(relative_error(output, exact), problem.input.type == PixelType::f64 ? 1e-14 : 3e-6)
        << text_of(problem);
  }

  void check_iteration(const DenseImage& dense) const {
    check_iteration(problem_of(dense), device()->limits());
  }
};

using RichardsonLucyKernels = RichardsonLucy;

TEST_P(RichardsonLucyKernels, FollowTheIteration) { check_iteration(kinds::richardson_lucy()); }

TEST_P(RichardsonLucy, OnPlanesOfAnyType) {
  const Deblur deblur = uneven_deblur({5, 4}, {.iterations = 6});
  check_iteration({{3, 41, 37}, deblur, {}, PixelType::u16, PixelType::f32});
  check_iteration({.lengths = {3, 41, 37}, .operation = deblur, .input = PixelType::f64, .in_place = true});
}

TEST_P(RichardsonLucy, InChunksAndOnLinesTooLongToFuse) {
  const ImageProblem problem = problem_of({{3, 41, 37}, uneven_deblur({5, 4}, {.iterations = 6})});
  Limits limits = device()->limits();
  limits.chunk_points = 5000;
  check_iteration(problem, limits);
  check_iteration(problem, unfused(limits));
}

TEST_P(RichardsonLucy, WithAGivenEdge) {
  for (const Edge edge : kEdges)
    check_iteration({{20, 24}, uneven_deblur({5, 4}, {.iterations = 4}), {.edge = edge}});
  check_iteration({{20, 24}, box(3, {.iterations = 4}), {.edge = Edge::reflect}});
  check_iteration({{19, 23}, box(3, {.iterations = 4}), {.edge = Edge::wrap}});
}

TEST_P(RichardsonLucy, OnVolumes) {
  const Deblur deblur = uneven_deblur({4, 3, 5}, {.iterations = 4});
  check_iteration(volume({{2, 6, 10, 12}, deblur}));
  check_iteration(volume({{2, 6, 10, 12}, deblur, {.edge = Edge::mirror}}));
}

TEST_P(RichardsonLucy, WithAPsfLargerThanThePicture) {
  check_iteration({{1, 5}, uneven_deblur({7, 9}, {.iterations = 4})});
}

TEST_P(RichardsonLucy, TakesNegativePixelsForZero) {
  check_iteration(problem_of(kinds::richardson_lucy()), device()->limits(), -20);
}

TEST_P(RichardsonLucy, SharpensAPointOnBlackAndKeepsItsLight) {
  const Deblur deblur = box(5, {});
  Picture point{{2, 32, 32}};
  point.values[16 * 32 + 16] = 2500;
  const Picture output = filter({point.lengths, deblur}, convolve_directly(point, deblur.psf, Edge::zero));
  EXPECT_THAT(output.values, Each(::testing::Ge(0)));
  EXPECT_NEAR(std::accumulate(output.values.begin(), output.values.end(), 0.0), 2500, 0.05);
  EXPECT_GT(output.values[16 * 32 + 16], 2000);
}

TEST_P(RichardsonLucy, KeepsAFaintSkyBesideAHotPixel) {
  Picture sky{{96, 96}, std::vector(9216, 10.0)};
  sky.values[8 * 96 + 8] = 5e8;
  const Deblur bell = deconvolution_of({3, 3}, {1, 4, 1, 4, 16, 4, 1, 4, 1}, {});
  const Picture far = middle_of(filter({sky.lengths, bell}, sky), 32);
  EXPECT_NEAR(std::accumulate(far.values.begin(), far.values.end(), 0.0) / 1024, 10, 0.5);
}

TEST(RichardsonLucyPsf, LosesItsNoiseWithItsNegativeTaps) {
  EXPECT_THAT(deconvolution_of({1, 6}, {1, -2, 13, 11, -4, 1}, {}).psf.values,
              ::testing::Pointwise(DoubleNear(1e-15), {0.0, 0.0, 0.55, 0.45, 0.0, 0.0}));
}

TEST_P(RichardsonLucy, DoesNotDependOnTheUnits) {
  const DenseImage dense = kinds::richardson_lucy();
  const Picture input = noise_between(1, 200, dense.lengths, dense.input);
  for (const double scale : {0x1p-60, 0x1p60}) {
    Picture scaled = input;
    for (double& value : scaled.values) value *= scale;
    Picture output = filter(dense, scaled);
    for (double& value : output.values) value /= scale;
    EXPECT_LT(relative_error(output, filter(dense, input)), 1e-6) << scale;
  }
}

TEST_P(RichardsonLucy, ReportsProgressUpToTheEnd) {
  const ImageProblem problem = problem_of({{3, 21, 28}, kinds::richardson_lucy().operation});
  Limits limits = device()->limits();
  limits.chunk_points = 1;
  std::vector<double> shares;
  through_program(*device(), problem, schedule_image(problem, limits), {},
                  {.progress = [&](double share) { shares.push_back(share); }})(random_picture(problem));
  ASSERT_EQ(shares.size(), 9U);
  for (int i = 0; i < 9; ++i) EXPECT_DOUBLE_EQ(shares[i], (i + 1) / 9.0);
}

using Deconvolving = ImageConformance;

TEST_P(Deconvolving, WienerWithAGivenEdgeIsOneFilter) {
  for (const Edge edge : {Edge::wrap, Edge::reflect, Edge::mirror})
    check({{36, 40}, uneven_deblur({5, 4}, kWiener), {.edge = edge}});
  check({{36, 40}, box(5, kWiener), {.edge = Edge::reflect}, PixelType::f64});
  check_through_interface(
      problem_of(volume({{8, 12, 15}, uneven_deblur({4, 3, 5}, kWiener), {.edge = Edge::wrap}})));
}

TEST_P(Deconvolving, LeavesAFlatPictureFlat) {
  for (const DeconvolutionOptions& options : {DeconvolutionOptions{}, kWiener}) {
    const Picture plane{{32, 32}, std::vector(1024, 100.0)}, deep{{4, 16, 16}, plane.values};
    EXPECT_THAT(filter({plane.lengths, box(5, options)}, plane).values, Each(DoubleNear(100, 0.01)));
    EXPECT_THAT(filter(volume({deep.lengths, uneven_deblur({3, 3, 3}, options)}), deep).values,
                Each(DoubleNear(100, 0.01)));
  }
}

// The scene goes on beyond the picture, in a way that no edge mode guesses.
TEST_P(Deconvolving, DoesNotRingAtOpenEdges) {
  constexpr Index kMargin = 8;
  Picture scene = blur_directly(noise_between(0, 400, {80, 80}, PixelType::f32), 1.5, Edge::wrap);
  for (Index i = 0; i < std::ssize(scene.values); ++i) scene.values[i] += static_cast<double>(i % 80 * 10);
  const Picture truth = middle_of(scene, kMargin);
  for (const DeconvolutionOptions& options : {DeconvolutionOptions{}, kWiener}) {
    const Deblur deblur = uneven_deblur({7, 7}, options);
    const Picture seen = middle_of(convolve_directly(scene, deblur.psf, Edge::wrap), kMargin);
    const auto error_with = [&](std::optional<Edge> edge) {
      const ImageProblem problem = problem_of({seen.lengths, deblur, {.edge = edge}});
      return relative_error(through_interface(bandwright::Device(GetParam().device), problem)(seen), truth);
    };
    const double open = error_with({});
    EXPECT_LT(open, 0.7 * relative_error(seen, truth));
    for (const Edge edge : {Edge::wrap, Edge::reflect}) EXPECT_LT(open, error_with(edge));
  }
}

INSTANTIATE_ON(cpu_targets(), RichardsonLucyKernels, Image);
INSTANTIATE_ON(best_cpu(), RichardsonLucy, Image);
INSTANTIATE_ON(uncapped_gpus(), RichardsonLucy, SlowImage);
INSTANTIATE_ON(best_cpu(), Deconvolving, Image);
INSTANTIATE_ON(uncapped_gpus(), Deconvolving, SlowImage);

}  // namespace
}  // namespace bandwright::internal::testing
