// Masks that depend on the picture's grid: notches, given gains, and pixels that are not square.
#include "image/conformance.h"

namespace bandwright::internal::testing {
namespace {

Gains random_drawn(Index height, Index width) {
  return drawn_gains({height, width, noise_between(0, 1, {height, width}, PixelType::f64).values});
}

using GridMasks = ImageConformance;

TEST_P(GridMasks, GivenGainsOnEveryRoute) {
  check({{36, 40}, random_drawn(36, 40)});
  check({{35, 19}, random_drawn(35, 19) * highpass(0.1) * uneven_kernel(2, 3), {}, PixelType::u16});
  check_unfused(DenseImage{{36, 40}, random_drawn(36, 40)});
  check(volume({{4, 36, 40}, random_drawn(36, 40) * blur_gains(1)}));
  check_through_interface(problem_of(pooled({{36, 40}, random_drawn(36, 40)})));
}

TEST_P(GridMasks, ANotchTakesItsWaveAndLeavesTheMirroredOne) {
  const ImageProblem problem = problem_of({{36, 40}, notch_gains({.fx = 10.0 / 40, .fy = -9.0 / 36})});
  const Picture kept = wave(36, 40, 10, 9);
  Picture both = wave(36, 40, 10, -9);
  for (std::size_t i = 0; i < both.values.size(); ++i) both.values[i] += kept.values[i];
  EXPECT_LT(relative_error(through_interface(bandwright::Device(GetParam().device), problem)(both), kept),
            1e-6);
}

TEST_P(GridMasks, BandsStayRoundOnTallPixels) {
  for (const MaskShape shape : {MaskShape::butterworth, MaskShape::gaussian, MaskShape::ideal})
    check({{36, 40}, lowpass(0.125, {.shape = shape, .pixel_aspect = 2})});
}

INSTANTIATE_ON(best_cpu(), GridMasks, Image);
INSTANTIATE_ON(uncapped_gpus(), GridMasks, SlowImage);

}  // namespace
}  // namespace bandwright::internal::testing
