// Plans are data, and are checked here without a device.
#include <gmock/gmock.h>

#include "device/gpu/line_layout.h"
#include "fft/conformance.h"
#include "support/gpu_planning.h"

namespace bandwright::internal::testing {
namespace {

FftSchedule plan(const Dense& dense, const GpuResources& resources = kLargeGpu) {
  return schedule_fft(problem_of(dense), limits_of(resources));
}

TEST(FftPlanning, ALineThatFitsIsOnePassWithNoScratchMemory) {
  for (const Index length : {2, 64, 1000, 1001, 16384}) {
    const FftSchedule schedule = plan({.lengths = {500, length}, .in_place = true});
    EXPECT_EQ(passes_of(schedule), 1) << length;
    EXPECT_EQ(schedule.scratch_bytes, 0) << length;
  }
}

TEST(FftPlanning, LongLinesTakeTwoPassesAndTheLongestThree) {
  for (int log2 = 15; log2 <= 22; ++log2) EXPECT_EQ(passes_of(plan({{4, Index{1} << log2}})), 2) << log2;
  for (int log2 = 23; log2 <= 30; ++log2) EXPECT_LE(passes_of(plan({{Index{1} << log2}})), 3) << log2;
}

TEST(FftPlanning, SplitArraysAddNoPass) {
  for (const Index length : {1024, 4099, 48000, 1000003, 1 << 26}) {
    for (const bool in_place : {false, true}) {
      EXPECT_EQ(passes_of(plan({.lengths = {length}, .storage = Storage::split, .in_place = in_place})),
                passes_of(plan({.lengths = {length}, .in_place = in_place})))
          << length;
    }
  }
}

TEST(FftPlanning, EveryKindIsOnePassForEachShortAxis) {
  for (const FftKind kind : {FftKind::complex, FftKind::real, FftKind::dct2, FftKind::dct3}) {
    for (const bool inverse : {false, true})
      EXPECT_EQ(passes_of(plan({.lengths = {149, 512}, .axes = {0, 1}, .kind = kind, .inverse = inverse})),
                2);
  }
}

void expect_kernels_to_fit(const FftSchedule& schedule, const GpuResources& resources) {
  for (const Sweep& sweep : schedule.sweeps) {
    for (const FftStep& step : sweep.steps) {
      const TransformLayout layout = lay_out_lines(step.pass, resources);
      EXPECT_LE(layout.local_bytes, resources.local_bytes) << describe(step.pass);
      EXPECT_LE(layout.lanes, resources.lanes) << describe(step.pass);
    }
  }
}

TEST(SlowFftPlanning, KernelsFitWhateverTheDeviceHas) {
  for (const GpuResources& resources :
       {kLargeGpu, {49152, 1024, true}, {32768, 256, true}, {16384, 64, true}}) {
    for (Index length = 1; length <= 20000; ++length) {
      if (length % 97 != 0 && !has_no_factor_above(13, length)) continue;
      for (const Precision precision : {kSingle, kDouble}) {
        expect_kernels_to_fit(plan({.lengths = {100, length}, .precision = precision}, resources), resources);
        expect_kernels_to_fit(
            plan({.lengths = {length, 100}, .axes = {0}, .precision = precision}, resources), resources);
      }
    }
  }
}

TEST(FftPlanning, ADeviceWithoutDoublePrecisionSaysSo) {
  constexpr GpuResources kSingleOnly{.local_bytes = 32768, .lanes = 256, .has_double = false};
  EXPECT_THAT([&] { plan({.lengths = {8}, .precision = kDouble}, kSingleOnly); },
              ::testing::ThrowsMessage<Error>(::testing::HasSubstr("double precision")));
  EXPECT_EQ(passes_of(plan({{8}}, kSingleOnly)), 1);
}

}  // namespace
}  // namespace bandwright::internal::testing
