// Plans are data, and are checked here without running them.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "bandwright/fft.h"
#include "image/conformance.h"
#include "run/registry.h"
#include "support/failures.h"
#include "support/gpu_planning.h"

namespace bandwright::internal::testing {
namespace {

Limits cpu_limits() { return open_device("cpu", {.threads = 2}).device->limits(); }
Limits cuda_limits() { return limits_of(kLargeGpu); }
Limits opencl_limits() { return limits_of({.local_bytes = 49152, .lanes = 1024, .has_double = true}); }

ImageSchedule plan(const DenseImage& dense, const Limits& limits = cuda_limits()) {
  return schedule_image(problem_of(dense), limits);
}

DenseImage lowpass_of(const std::vector<Index>& lengths, Edge edge) {
  return {lengths, lowpass(0.125), {.edge = edge}, PixelType::u8};
}

TEST(ImagePlanning, CommonSizesTakeThreePasses) {
  for (const Limits& limits : {cpu_limits(), cuda_limits()}) {
    for (const std::vector<Index>& lengths : std::vector<std::vector<Index>>{
             {256, 512, 512}, {4096, 4096}, {8192, 8192}, {32, 1080, 1920}, {3, 4000, 6000}, {3001, 4099}}) {
      for (const Edge edge : {Edge::wrap, Edge::reflect})
        EXPECT_EQ(passes_of(plan(lowpass_of(lengths, edge), limits)), 3) << lengths.back();
    }
  }
  EXPECT_EQ(passes_of(plan(lowpass_of({4096, 4096}, Edge::wrap), opencl_limits())), 3);
}

TEST(ImagePlanning, AHugePlaneNeedsAtMostEightBytesAPixel) {
  constexpr Index kSide = 16384;
  for (const Limits& limits : {cpu_limits(), cuda_limits(), opencl_limits()}) {
    for (const Edge edge : {Edge::wrap, Edge::reflect}) {
      const ImageSchedule schedule = plan(lowpass_of({kSide, kSide}, edge), limits);
      EXPECT_LE(schedule.scratch_bytes + schedule.table_bytes, 8 * kSide * kSide)
          << ::testing::PrintToString(describe(schedule));
    }
  }
}

TEST(ImagePlanning, ALongStackNeedsNoMoreThanAShortOne) {
  for (const Limits& limits : {cpu_limits(), cuda_limits()}) {
    EXPECT_EQ(plan(lowpass_of({4000, 2048, 2048}, Edge::reflect), limits).scratch_bytes,
              plan(lowpass_of({400, 2048, 2048}, Edge::reflect), limits).scratch_bytes);
  }
}

TEST(ImagePlanning, AnalyticMasksAreNotStoredForEachPixel) {
  const Gains gains =
      band_gains({Band::Kind::bandstop, 0.1, 0.2, {.shape = MaskShape::ideal}}) * blur_gains(2);
  for (const Edge edge : kEdges) EXPECT_LT(plan({{2048, 2048}, gains, {.edge = edge}}).table_bytes, 1 << 20);
}

TEST(ImagePlanning, OnlyShortKernelsTakeAStencil) {
  for (const auto& [height, width] : {std::pair{1, 1}, {11, 11}, {15, 8}, {1, 15}}) {
    const ImageSchedule schedule = plan({{500, 600}, uneven_kernel(height, width)});
    EXPECT_EQ(passes_of(schedule), 1) << height << " x " << width;
    EXPECT_EQ(schedule.scratch_bytes, 0) << height << " x " << width;
  }
  for (const auto& [height, width] : {std::pair{12, 11}, {1, 16}, {16, 1}})
    EXPECT_EQ(passes_of(plan({{500, 600}, uneven_kernel(height, width)})), 3) << height << " x " << width;
}

TEST(ImagePlanning, PaddingDoublesTheSideOrCoversTheBlurOnEveryDevice) {
  const auto period_of = [](Index side, double sigma) {
    const Index margin = std::min(static_cast<Index>(std::ceil(8.5 * sigma)), 4 * side + 128);
    return static_cast<Index>(next_fast_len(std::max(2 * side, side + 2 * margin)));
  };
  const std::pair<Gains, double> masks[] = {
      {lowpass(0.1), 0}, {blur_gains(3) * blur_gains(4), 5}, {blur_gains(1000), 1000}};
  for (const Limits& limits : {cpu_limits(), cuda_limits(), unfused(opencl_limits())}) {
    for (const auto& [gains, sigma] : masks) {
      for (const Edge edge : {Edge::nearest, Edge::zero}) {
        EXPECT_EQ(plan({{23, 101}, gains, {.edge = edge}}, limits).periods,
                  (Periods{period_of(23, sigma), period_of(101, sigma)}));
      }
    }
  }
}

TEST(ImagePlanning, WideInputIsFilteredInDoublePrecision) {
  for (const PixelType type : kPixelTypes) {
    const bool is_wide = type == PixelType::u32 || type == PixelType::s32 || type == PixelType::f64;
    EXPECT_EQ(plan({{8, 8}, lowpass(0.1), {}, type, PixelType::f64}).precision,
              is_wide ? Precision::float64 : Precision::float32)
        << name_of(type);
  }
}

TEST(ImagePlanning, ADeviceWithoutDoublePrecisionSaysSo) {
  const Limits single_only = limits_of({.local_bytes = 32768, .lanes = 256, .has_double = false});
  for (const Operation& operation : {Operation(lowpass(0.1)), Operation(Sobel{})}) {
    EXPECT_THAT([&] { plan({{8, 8}, operation, {}, PixelType::f64}, single_only); },
                fails_with(ErrorCode::unsupported, "double precision"));
  }
}

TEST(ImagePlanning, ADeviceWithTooLittleMemorySaysSo) {
  Limits limits = cuda_limits();
  limits.memory_bytes = 1 << 20;
  EXPECT_THAT([&] { plan(lowpass_of({4096, 4096}, Edge::wrap), limits); },
              fails_with(ErrorCode::out_of_memory, "memory"));
}

}  // namespace
}  // namespace bandwright::internal::testing
