// Conformance: blocks that are split into rows. A device is told that its rows are short, which makes short
// filters go the way of very long ones.
#include <algorithm>

#include "audio/paths.h"
#include "support/jobs.h"
#include "support/targets.h"

namespace bandwright::internal::testing {
namespace {

constexpr Precision kSingle = Precision::float32;
constexpr Precision kDouble = Precision::float64;

class LongFilters : public OnEveryTarget {
 protected:
  /// Checks the result on two blocks and a part, and returns the count of passes.
  std::size_t check(const FirMatrix& matrix, Precision precision, int rows, int points) {
    const Schedule schedule =
        schedule_convolution(matrix, precision, 0, with_split_blocks(device()->limits(), rows, points));
    EXPECT_EQ(schedule.steps.front().pass, Pass(ColumnPass{precision, rows, points}));
    const Signal input = noise(schedule.inputs, schedule.hop + 1234, precision);
    const Signal output = run_passes(*device(), schedule, input, input.frames + tail_of(matrix));
    EXPECT_TRUE(is_convolution(output, matrix, input, precision)) << rows << " rows of " << points;
    return schedule.steps.size();
  }

  void check_every_column_length(Precision precision) {
    const int points = limits(precision).smallest;
    for (int rows = ColumnPass::kFewestPoints; rows <= limits(precision).longest_column; rows *= 2) {
      EXPECT_EQ(check(fan_out({sparse_filter(Index{rows} * points - 77, 1)}, 1), precision, rows, points), 3);
    }
  }

  void check_every_row_length(Precision precision) {
    for (int points = limits(precision).smallest; points <= limits(precision).largest; points *= 2) {
      const Index taps = Index{4} * points;
      EXPECT_EQ(check(fan_out({sparse_filter(taps, 1), sparse_filter(taps, 2)}, 1), precision, 4, points), 3);
    }
  }
};

TEST_P(LongFilters, TakeThreePasses) {
  // Inputs that are unused, or feed one output or several, and outputs in another order.
  const FirMatrix matrix{.inputs = 3,
                         .outputs = 3,
                         .filters = {sparse_filter(40001, 1), sparse_filter(30000, 2)},
                         .paths = {{.input = 2, .output = 0, .filter = 0},
                                   {.input = 2, .output = 2, .filter = 1, .gain = -2, .delay = 333},
                                   {.input = 0, .output = 1, .filter = 1}}};
  for (const Precision precision : {kSingle, kDouble}) EXPECT_EQ(check(matrix, precision, 64, 1024), 3);
}

TEST_P(LongFilters, MixInTheSpectrum) {
  FirMatrix matrix{.inputs = 3, .outputs = 2};
  for (unsigned path = 0; path < 4; ++path) {
    matrix.filters.push_back(sparse_filter(40000, path));
    matrix.paths.push_back({.input = 1 + path / 2, .output = path % 2, .filter = path});
  }
  EXPECT_EQ(check(matrix, kSingle, 64, 1024), 4);
}

TEST_P(LongFilters, ArePartitionedBeyondTheLongestBlock) {
  EXPECT_EQ(check(fan_out({sparse_filter(200000, 1)}, 1), kSingle, 64, 1024), 4);
}

TEST_P(LongFilters, LeaveASilentChannelExactlySilent) {
  Signal input = noise(2, 9000, kSingle);
  std::fill_n(input.samples.begin(), input.frames, 0);
  const Schedule schedule = schedule_convolution(fan_out({random_filter(40000, 1)}, 2), kSingle, 0,
                                                 with_split_blocks(device()->limits(), 64, 1024));
  const Signal output = run_passes(*device(), schedule, input, 49000);
  EXPECT_EQ(std::count(output.samples.begin(), output.samples.begin() + output.frames, 0), output.frames);
  EXPECT_NE(output.at(1, 48000), 0);
}

INSTANTIATE_ON_EVERY_TARGET(LongFilters, Conformance);

using LongSweep = LongFilters;

TEST_P(LongSweep, EveryColumnLengthInSinglePrecision) { check_every_column_length(kSingle); }
TEST_P(LongSweep, EveryColumnLengthInDoublePrecision) { check_every_column_length(kDouble); }
TEST_P(LongSweep, EveryRowLengthInSinglePrecision) { check_every_row_length(kSingle); }
TEST_P(LongSweep, EveryRowLengthInDoublePrecision) { check_every_row_length(kDouble); }

TEST_P(LongSweep, InPiecesOfAnySize) {
  const FirMatrix matrix = fan_out({sparse_filter(400000, 1)}, 2);
  const Signal input = noise(2, 5'000'000, kSingle);
  for (const Index block : {0, 1'000'000}) {
    EXPECT_TRUE(is_convolution(run_in_pieces(device(), matrix, kSingle, block, input, 700000), matrix, input,
                               kSingle));
  }
}

TEST_P(LongSweep, AFileThrough2To24Taps) {
  Fir echoes(Index{1} << 24);
  for (const Index tap : {0, 1, 5'000'001, (1 << 24) - 1}) echoes[tap] = tap % 2 == 0 ? 0.25 : -0.125;
  const FirMatrix matrix = fan_out({echoes}, 1);
  const Signal input = noise(1, 3'000'000, kSingle);
  const StreamJob job{.options = {.extra = tail_of(matrix)}};
  EXPECT_TRUE(is_convolution(run_stream(*device(), matrix, input, job).output, matrix, input, job.precision));
}

INSTANTIATE_ON_EVERY_TARGET(LongSweep, SlowConformance);

}  // namespace
}  // namespace bandwright::internal::testing
