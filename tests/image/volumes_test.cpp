// Filters along three axes.
#include "image/conformance.h"
#include "image/kinds.h"

namespace bandwright::internal::testing {
namespace {

Gains deep_kernel(const std::vector<Index>& shape) {
  return kernel_gains(shape, noise_between(-0.3, 0.3, shape, PixelType::f64).values);
}

using Volumes = ImageConformance;

TEST_P(Volumes, BandsAndBlursHonourTheSpacingAtEveryEdge) {
  for (const Edge edge : kEdges)
    check(volume({{2, 7, 12, 15}, highpass(0.1) * blur_gains(1.2), {.edge = edge, .z_spacing = 2.5}}));
}

TEST_P(Volumes, KernelsAtEveryEdge) {
  for (const Edge edge : kEdges) {
    check(volume({{6, 12, 15}, deep_kernel({4, 3, 5}), {.edge = edge}}));
    check(volume({{6, 12, 15}, uneven_kernel(3, 2), {.edge = edge}}));
  }
}

TEST_P(Volumes, AKernelDeeperThanTheVolume) {
  for (const Edge edge : {Edge::wrap, Edge::mirror})
    check(volume({{2, 12, 15}, deep_kernel({7, 3, 3}) * lowpass(0.3), {.edge = edge}}));
}

TEST_P(Volumes, EachShapeOfBand) {
  for (const MaskShape shape : {MaskShape::gaussian, MaskShape::ideal}) {
    const Band band{Band::Kind::bandstop, 0.125, 0.25, {.shape = shape}};
    check(volume({{8, 16, 16}, band_gains(band), {.edge = Edge::wrap, .z_spacing = 0.5}}));
  }
}

TEST_P(Volumes, OfOddSizes) {
  for (const std::vector<Index>& lengths : {std::vector<Index>{1, 30, 33}, {17, 19, 5}, {64, 9, 1, 1}})
    check(volume({lengths, lowpass(0.2), {}, PixelType::f64}));
}

TEST_P(Volumes, KeepTheMeanOfEachAndShareOneRange) {
  for (const Edge edge : {Edge::reflect, Edge::zero}) {
    DenseImage dense = volume({{3, 5, 18, 20}, highpass(0.1), {.edge = edge}, PixelType::u16});
    dense.in_place = true;
    check(dense);
    dense.options.normalize = true;
    check(dense);
  }
}

TEST_P(Volumes, WithChannelsInterleaved) {
  ImageProblem problem = problem_of(volume({{3, 6, 12, 15}, lowpass(0.2), {}, PixelType::u8}));
  problem.input.strides = problem.output.strides = {1, 540, 45, 3};
  check(problem);
}

TEST_P(Volumes, ThroughTheInterface) {
  check_through_interface(problem_of(kinds::deep()));
  check_through_interface(problem_of(volume({{2, 6, 12, 15}, deep_kernel({4, 3, 5})})));
}

INSTANTIATE_ON(best_cpu(), Volumes, Image);
INSTANTIATE_ON(uncapped_gpus(), Volumes, SlowImage);

}  // namespace
}  // namespace bandwright::internal::testing
