// Plans are data, and are checked here without a device.
#include <gmock/gmock.h>

#include <numbers>
#include <set>

#include "audio/convolution_schedule.h"
#include "audio/paths.h"
#include "bandwright/error.h"
#include "device/gpu/line_layout.h"
#include "plan/roots.h"
#include "support/gpu_planning.h"
#include "support/signals.h"

namespace bandwright::internal::testing {
namespace {

using ::testing::HasSubstr;

constexpr Precision kSingle = Precision::float32;

Schedule plan(const FirMatrix& matrix, Index block = 0) {
  return schedule_convolution(matrix, kSingle, block, limits_of(kLargeGpu));
}

TEST(Planning, ACrossoverIsOnePassWithOneTransformForEachInput) {
  const Schedule schedule = plan(fan_out(std::vector(4, random_filter(8192, 1)), 2));
  ASSERT_EQ(schedule.steps.size(), 1);
  const Step& step = schedule.steps.front();
  EXPECT_EQ(step.pass, Pass(SpectralPass{.points = 16384}));
  EXPECT_EQ(step.lines, 2);
  EXPECT_EQ(step.hop, 24576);
  EXPECT_EQ(schedule.setup.at(0).lines, 4) << "both channels share each way's spectrum";
}

TEST(Planning, AVeryLongFilterIsOneProductOnBlocksSeveralTimesItsLength) {
  for (const Index taps : {1 << 15, 1 << 17, (1 << 20) - 1, (1 << 20) + 1, 3'000'000, 1 << 24}) {
    const Schedule schedule = plan(fan_out({Fir(taps, 1)}, 1));
    ASSERT_EQ(schedule.steps.size(), 3) << taps;
    EXPECT_THAT(describe(schedule).at(1), HasSubstr("products: 1,"));
    EXPECT_GE(schedule.hop, 3 * taps);
    EXPECT_LE(schedule.hop, 12 * taps);
  }
}

TEST(Planning, BlocksShrinkWhereMemoryIsShort) {
  Limits limits = limits_of(kLargeGpu);
  limits.memory_bytes = 1 << 20;
  EXPECT_EQ(schedule_convolution(fan_out({Fir(1 << 20, 1)}, 8), kSingle, 0, limits).hop, 1 << 20);
}

TEST(Planning, ALongDelayCostsNoProducts) {
  FirMatrix matrix = fan_out({random_filter(100, 1)}, 1);
  matrix.paths.front().delay = 1 << 20;
  EXPECT_THAT(describe(plan(matrix)).back(), HasSubstr("products: 1,"));
}

TEST(Planning, GainsAndDelaysNeedNoTransform) {
  const Schedule schedule = plan(fan_out({{0, 0, 0.5}, {0, 0}}, 2));
  ASSERT_EQ(schedule.steps.size(), 1);
  EXPECT_EQ(schedule.steps.front().pass, Pass(MixPass{}));
  EXPECT_EQ(schedule.history, 2);
}

TEST(Planning, TheBlockBoundsTheHop) {
  for (const Index block : {1, 100, 256, 40000})
    EXPECT_LE(plan(fan_out({random_filter(5000, 1)}, 1), block).hop, block);
}

TEST(Planning, KernelsFitWhateverTheDeviceHas) {
  for (const std::size_t local_bytes : {16384, 32768, 49152, 65536, 232448}) {
    for (const int lanes : {64, 256, 384, 1024}) {
      for (const Precision precision : {kSingle, Precision::float64}) {
        const GpuResources resources{local_bytes, lanes, true};
        const TransformLimits limits = transform_limits(precision, resources);
        ASSERT_GE(limits.largest, 1024);
        for (int points = limits.smallest; points <= limits.largest; points *= 2) {
          const TransformLayout layout = lay_out({.precision = precision, .points = points}, resources);
          EXPECT_LE(layout.local_bytes, local_bytes);
          EXPECT_LE(layout.lanes, lanes);
        }
        for (int points = ColumnPass::kFewestPoints; points <= limits.longest_column; points *= 2) {
          const TransformLayout layout =
              lay_out_lines(ColumnPass{precision, points, limits.smallest}, resources);
          EXPECT_LE(layout.local_bytes, local_bytes);
          EXPECT_LE(layout.lanes, lanes);
          EXPECT_EQ(limits.smallest % layout.tile, 0);
        }
        EXPECT_THROW(lay_out({.precision = precision, .points = 2 * limits.largest}, resources), Error);
      }
    }
  }
}

TEST(Planning, ADeviceWithoutDoublePrecisionSaysSo) {
  const auto plan_in_double = [] {
    schedule_convolution(fan_out({{1, 2}}, 1), Precision::float64, 0, limits_of({32768, 256, false}));
  };
  EXPECT_THAT(plan_in_double, ::testing::ThrowsMessage<Error>(HasSubstr("double precision")));
}

TEST(Passes, ThatDifferReadDifferently) {
  const std::vector<Pass> passes = {
      SpectralPass{.points = 256},
      SpectralPass{.points = 512},
      SpectralPass{.precision = Precision::float64, .points = 256},
      SpectralPass{.points = 256, .load = SpectralPass::Load::spectra},
      SpectralPass{.points = 256, .store = SpectralPass::Store::spectra},
      SpectralPass{.points = 256, .rows = 4},
      ColumnPass{.points = 4, .columns = 256},
      ColumnPass{.points = 4, .columns = 256, .action = ColumnPass::Action::join},
      MixPass{},
      ShapePass{},
      DecodePass{},
      DecodePass{.format = SampleFormat::s24},
      EncodePass{},
      EncodePass{.clip = Clip::soft},
      EncodePass{.dither = Dither::tpdf},
      EncodePass{.metered = true}};
  std::set<std::string> descriptions;
  for (const Pass& pass : passes) descriptions.insert(describe(pass));
  EXPECT_EQ(descriptions.size(), passes.size());
}

TEST(Roots, AreRightToTheLastPlaceForHugeNumerators) {
  EXPECT_EQ(root_of_unity(-1, 4), std::complex<double>(0, -1));
  for (Index k = 0; k < 1001; ++k) {
    const std::complex<long double> exact = std::polar(1.0L, 2 * std::numbers::pi_v<long double> * k / 1001);
    EXPECT_LT(std::abs(std::complex<long double>(root_of_unity(k - (Index{1001} << 40), 1001)) - exact),
              1.5e-16);
  }
}

}  // namespace
}  // namespace bandwright::internal::testing
