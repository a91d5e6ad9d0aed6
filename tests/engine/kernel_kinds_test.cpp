// A few work-groups of each kind of GPU kernel: small enough for a simulator that looks for races.

#include "audio/paths.h"
#include "bandwright/error.h"
#include "device/gpu/transform_layout.h"
#include "run/registry.h"
#include "support/jobs.h"
#include "support/memory_streams.h"

namespace bandwright::internal::testing {
namespace {

class OpenClKernelKinds : public ::testing::Test {
 protected:
  void SetUp() override {
    try {
      open_device("opencl");
    } catch (const Error& error) {
      if (error.code() != ErrorCode::device_unavailable) throw;
      GTEST_SKIP() << error.what();
    }
  }

  /// Returns the layout that this much local memory led to.
  static TransformLayout check(const FirMatrix& matrix, Precision precision, int points,
                               std::size_t local_bytes) {
    const auto device = open_device("opencl", {.max_local_bytes = local_bytes}).device;
    Limits only = device->limits();
    only.float32 = only.float64 = {points, points, points};
    const Signal input = noise(1, points + 500, precision);
    const Schedule schedule = schedule_convolution(matrix, precision, 0, only);
    EXPECT_TRUE(is_convolution(run_passes(*device, schedule, input, Index{2} * points - 64), matrix, input,
                               precision));
    return lay_out({.precision = precision, .points = points}, {local_bytes, 256, true});
  }
};

TEST_F(OpenClKernelKinds, FusedWithTheSpectrumInLocalMemory) {
  const FirMatrix matrix = fan_out({random_filter(40, 1), random_filter(40, 2)}, 1);
  const TransformLayout layout = check(matrix, Precision::float32, 2048, 32768);
  EXPECT_TRUE(layout.keep_in_local);
  EXPECT_EQ(layout.radices.size(), 3);
}

TEST_F(OpenClKernelKinds, FusedWithExchangesInRounds) {
  const FirMatrix matrix = fan_out({random_filter(40, 1), random_filter(40, 2)}, 1);
  const TransformLayout layout = check(matrix, Precision::float64, 512, 2048);
  EXPECT_FALSE(layout.keep_in_local);
  EXPECT_EQ(layout.rounds, 4);
}

TEST_F(OpenClKernelKinds, Partitioned) {
  check(fan_out({sparse_filter(900, 1)}, 1), Precision::float64, 512, 32768);
}

TEST_F(OpenClKernelKinds, SplitIntoRows) {
  // Columns of two stages, so that their lanes exchange points.
  const auto device = open_device("opencl").device;
  const FirMatrix matrix = fan_out({sparse_filter(16384, 1)}, 1);
  const Schedule schedule =
      schedule_convolution(matrix, Precision::float64, 0, with_split_blocks(device->limits(), 32, 512));
  ASSERT_EQ(schedule.steps.front().pass, Pass(ColumnPass{Precision::float64, 32, 512}));
  const Signal input = noise(1, 10000, Precision::float64);
  EXPECT_TRUE(is_convolution(run_passes(*device, schedule, input, 16384), matrix, input, Precision::float64));
}

TEST_F(OpenClKernelKinds, DecodeMixShapeAndEncode) {
  const auto device = open_device("opencl").device;
  const Signal input =
      from_frames(to_frames(noise(3, 1500, Precision::float32), SampleFormat::s16), 3, SampleFormat::s16);
  const StreamJob job{.input_format = SampleFormat::s24, .encoding = {SampleFormat::s24}};
  EXPECT_TRUE(
      run_chain(*device, {{fan_out({{1}}, 3), {{Shaper::Kind::quantise, 1, 0x1p-15}}}}, input, job).output ==
      input);
}

}  // namespace
}  // namespace bandwright::internal::testing
