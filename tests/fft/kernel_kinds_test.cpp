// A few work-groups of each kind of transform kernel: small enough for a simulator that looks for races.
#include "bandwright/error.h"
#include "fft/conformance.h"
#include "run/registry.h"

namespace bandwright::internal::testing {
namespace {

class OpenClTransformKinds : public ::testing::Test {
 protected:
  void SetUp() override {
    try {
      open_device("opencl");
    } catch (const Error& error) {
      if (error.code() != ErrorCode::device_unavailable) throw;
      GTEST_SKIP() << error.what();
    }
  }

  /// With `longest`, no pass is over more points than that.
  static void check(const Dense& dense, int passes, int longest = 0) {
    const auto device = open_device("opencl", {.max_local_bytes = 32768, .max_lanes = 256}).device;
    const FftProblem problem = problem_of(dense);
    const FftSchedule schedule =
        schedule_fft(problem, longest == 0 ? device->limits() : shrunken(device->limits(), longest, longest));
    EXPECT_EQ(passes_of(schedule), passes);
    EXPECT_TRUE(is_accurate(through_program(*device, problem, schedule), problem, 1));
  }
};

TEST_F(OpenClTransformKinds, Rows) { check({.lengths = {3, 360}, .in_place = true}, 1); }
TEST_F(OpenClTransformKinds, Columns) {
  check({.lengths = {64, 5}, .axes = {0}, .storage = Storage::split}, 1);
}
TEST_F(OpenClTransformKinds, TwiddledAndTransposed) {
  check({.lengths = {40 * 48}, .in_place = true}, 2, 48);
}
TEST_F(OpenClTransformKinds, Filtered) { check({.lengths = {3, 37}, .precision = kDouble}, 1); }
TEST_F(OpenClTransformKinds, HalfSpectrum) {
  check({.lengths = {3, 90}, .kind = FftKind::real, .inverse = true, .in_place = true}, 1);
}
TEST_F(OpenClTransformKinds, EvenThenOdd) {
  check({.lengths = {3, 77}, .kind = FftKind::dct2, .in_place = true}, 1);
}

}  // namespace
}  // namespace bandwright::internal::testing
