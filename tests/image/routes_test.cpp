// Each way in which the engine can carry a filter out.
#include <gmock/gmock.h>

#include "image/conformance.h"
#include "image/kinds.h"

namespace bandwright::internal::testing {
namespace {

constexpr PixelType kFloats[] = {PixelType::f32, PixelType::f64};

using Essentials = ImageConformance;

TEST_P(Essentials, WrapEdgesTakeThreePasses) { check_in_passes(3, kinds::wrapped()); }
TEST_P(Essentials, ReflectedEdgesTakeThreePasses) { check_in_passes(3, kinds::cosines()); }
TEST_P(Essentials, PaddedEdgesTakeThreePasses) { check_in_passes(3, kinds::padded()); }
TEST_P(Essentials, PrimeSidesTakeThreePasses) { check_in_passes(3, kinds::chirped()); }
TEST_P(Essentials, AShortKernelTakesOnePass) { check_in_passes(1, kinds::stencil()); }
TEST_P(Essentials, SobelTakesOnePass) { check_in_passes(1, kinds::sobel()); }
TEST_P(Essentials, LinesTooLongToFuse) { check_unfused(kinds::wrapped()); }
TEST_P(Essentials, TheMeanAndTheRange) { check(kinds::mean_and_range()); }

/// What the essentials leave out, in as few kernels as may be.
using Routes = ImageConformance;

TEST_P(Routes, OddSidesWithWrapEdges) { check_in_passes(3, {{33, 45}, lowpass(0.2), {.edge = Edge::wrap}}); }

TEST_P(Routes, UnfusedLinesInTandem) {
  Limits limits = unfused(device()->limits());
  if (limits.tandem.cache_bytes == 0) GTEST_SKIP() << "this device runs no passes in tandem";
  limits.float32.longest_line = limits.float32.longest_mixed_line = limits.float32.longest_column = 16;
  limits.tandem = {.cache_bytes = 1, .unit_bytes = 64 << 10, .lag_bytes = 4 << 10};
  const ImageProblem problem = problem_of({{96, 256}, lowpass(0.2), {.edge = Edge::wrap}});
  EXPECT_THAT(describe(schedule_image(problem, limits)),
              ::testing::Contains(::testing::HasSubstr("in tandem")));
  check(problem, limits);
}

TEST_P(Routes, PrimeSidesWithWrapEdges) {
  check_in_passes(3, {{31, 34}, lowpass(0.2) * uneven_kernel(3, 2), {.edge = Edge::wrap}});
}

TEST_P(Routes, PaddingWithChirps) { check_in_passes(3, {{18, 20}, lowpass(0.2), {.edge = Edge::mirror}}); }

TEST_P(Routes, NearestAndZeroEdges) {
  for (const Edge edge : {Edge::nearest, Edge::zero})
    check_in_passes(3, {{18, 20}, lowpass(0.05), {.edge = edge}});
}

TEST_P(Routes, ASymmetricKernelWithReflectedEdges) {
  check_in_passes(3, {{32, 64}, symmetric_kernel(17, 21), {.edge = Edge::reflect}, PixelType::f64});
}

TEST_P(Routes, OnePixelOneRowAndOneColumn) {
  for (const std::vector<Index>& size : {std::vector<Index>{1, 1}, {1, 42}, {42, 1}})
    check({size, lowpass(0.2), {.edge = Edge::reflect}});
}

TEST_P(Routes, ReflectedAndPaddedLinesTooLongToFuse) {
  for (const Edge edge : {Edge::reflect, Edge::nearest})
    check_unfused({{18, 20}, highpass(0.1), {.edge = edge}});
}

TEST_P(Routes, TheWidestStencilAtAlignedAndRaggedWidths) {
  for (const Index width : {64, 67, 3}) check_in_passes(1, {{70, width}, uneven_kernel(8, 15), {}});
}

TEST_P(Routes, SobelAtAlignedAndRaggedWidths) {
  for (const Sobel::Norm norm : {Sobel::Norm::l1, Sobel::Norm::l2}) {
    for (const Index width : {1, 16, 61, 1024, 1031})
      check_in_passes(1, {{37, width}, Sobel{0.25, norm}, {}, PixelType::u8});
  }
}

/// Every edge, in both precisions, with odd, even and prime sides.
class EveryEdge : public ImageConformance {
 protected:
  static std::vector<DenseImage> variants_of(const Operation& operation) {
    std::vector<DenseImage> variants;
    for (const Edge edge : kEdges) {
      for (const PixelType type : kFloats) {
        for (const std::vector<Index>& size : {std::vector<Index>{24, 35}, {21, 38}, {37, 18}})
          variants.push_back({size, operation, {.edge = edge}, type});
      }
    }
    return variants;
  }

  void check_both_routes(const Gains& gains) const {
    for (const DenseImage& dense : variants_of(gains)) {
      check_in_passes(3, dense);
      check_unfused(dense);
    }
  }
};

TEST_P(EveryEdge, ABand) { check_both_routes(lowpass(0.05)); }
TEST_P(EveryEdge, ABlur) { check_both_routes(blur_gains(2.5)); }
TEST_P(EveryEdge, ASymmetricKernel) { check_both_routes(symmetric_kernel(17, 9)); }
TEST_P(EveryEdge, ASymmetricKernelOfEvenSidesIsOffCentre) { check_both_routes(symmetric_kernel(16, 9)); }
TEST_P(EveryEdge, AnUnevenKernel) { check_both_routes(uneven_kernel(12, 11)); }
TEST_P(EveryEdge, ABandTimesASymmetricKernel) { check_both_routes(highpass(0.1) * symmetric_kernel(3, 5)); }
TEST_P(EveryEdge, ABlurTimesAnUnevenKernel) { check_both_routes(blur_gains(1) * uneven_kernel(4, 7)); }

TEST_P(EveryEdge, AKernelEqualToItsRotationIsStillUneven) {
  std::vector<double> diagonal(17 * 17);
  for (std::size_t i = 0; i < diagonal.size(); i += 18) diagonal[i] = 1;
  check_both_routes(kernel_gains({17, 17}, diagonal));
}

TEST_P(EveryEdge, KernelsAndBlursWiderThanThePicture) {
  for (const Edge edge : kEdges) {
    for (const Gains& gains : {uneven_kernel(9, 14), uneven_kernel(41, 50), symmetric_kernel(41, 41),
                               blur_gains(3), lowpass(0.2) * uneven_kernel(30, 31)}) {
      check({{5, 6}, gains, {.edge = edge}});
      check({{8, 1, 2}, gains, {.edge = edge}, PixelType::f64});
    }
    // Only one plane, since its padding is the most that there can be.
    check({{1, 5, 6}, blur_gains(100), {.edge = edge}});
  }
}

TEST_P(EveryEdge, Stencils) {
  for (const Gains& gains : {Gains{}, uneven_kernel(1, 1), uneven_kernel(2, 2), uneven_kernel(1, 15),
                             uneven_kernel(15, 1), uneven_kernel(11, 11), uneven_kernel(15, 8)}) {
    for (const DenseImage& dense : variants_of(gains)) check_in_passes(1, dense);
  }
}

TEST_P(EveryEdge, SobelInBothNorms) {
  for (const Sobel& sobel : {Sobel{}, Sobel{0.3, Sobel::Norm::l2}}) {
    for (const DenseImage& dense : variants_of(sobel)) check_in_passes(1, dense);
  }
}

TEST_P(EveryEdge, OnlyOneSideTooLongToFuse) {
  for (const Edge edge : kEdges) {
    for (const std::vector<Index>& size : {std::vector<Index>{3, 50}, {50, 3}, {1, 47}, {47, 1}})
      check_unfused({size, lowpass(0.1), {.edge = edge}});
  }
}

INSTANTIATE_ON(cpu_targets() + uncapped_gpus(), Essentials, Image);
INSTANTIATE_ON(cpu_targets(), Routes, Image);
INSTANTIATE_ON(uncapped_gpus(), Routes, SlowImage);
INSTANTIATE_ON(best_cpu(), EveryEdge, Image);
INSTANTIATE_ON(cpu_targets(), EveryEdge, SlowImage);

}  // namespace
}  // namespace bandwright::internal::testing
