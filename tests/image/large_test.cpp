// Pictures of real sizes, and lines at the device's limits. A narrow blur passes some of every bin, and can
// be summed directly in a moment.
#include "image/conformance.h"

namespace bandwright::internal::testing {
namespace {

class Large : public ImageConformance {
 protected:
  void check_blur(const std::vector<Index>& lengths, Edge edge, PixelType type) const {
    constexpr double kSigma = 0.7;
    const DenseImage dense{lengths, blur_gains(kSigma), {.edge = edge}, type};
    const ImageProblem problem = problem_of(dense);
    const Picture input = random_picture(problem);
    EXPECT_TRUE(
        Expectation(problem, input, blur_directly(input, kSigma, edge)).is_met_by(filter(dense, input)));
  }
};

TEST_P(Large, ASquareOf4096) { check_blur({4096, 4096}, Edge::wrap, PixelType::u8); }
TEST_P(Large, PrimeSidesOf3001And4099) {
  if (device()->info().id != "cpu" && !device()->info().is_gpu)
    GTEST_SKIP() << "it takes OpenCL minutes on a CPU";
  check_blur({3001, 4099}, Edge::reflect, PixelType::f32);
}
TEST_P(Large, AFrameOfVideo) { check_blur({1080, 1920}, Edge::reflect, PixelType::u8); }
TEST_P(Large, SobelOnFramesOfVideo) { check({{2, 1080, 1920}, Sobel{.scale = 0.25}, {}, PixelType::u8}); }

using LongLines = Large;

TEST_P(LongLines, TheLongestRowThatIsFused) {
  const Index side = limits(Precision::float32).longest_image_line;
  check_in_passes(3, {{6, side}, lowpass(0.125), {.edge = Edge::reflect}});
}

TEST_P(LongLines, TheLongestColumnThatIsFused) {
  const Index side = limits(Precision::float64).longest_image_line;
  check_in_passes(3, {{side, 6}, lowpass(0.125), {.edge = Edge::wrap}, PixelType::f64});
}

TEST_P(LongLines, ARowTooLongToFuse) {
  check_blur({6, Index{2} * limits(Precision::float32).longest_image_line}, Edge::wrap, PixelType::f32);
}

INSTANTIATE_ON(best_cpu() + uncapped_gpus(), Large, SlowImage);
INSTANTIATE_ON(best_cpu() + gpu_targets(), LongLines, SlowImage);

}  // namespace
}  // namespace bandwright::internal::testing
