// Conformance: every transform length that a device has, and seeded random jobs.
#include <algorithm>
#include <random>

#include "audio/paths.h"
#include "support/jobs.h"
#include "support/memory_streams.h"
#include "support/targets.h"

namespace bandwright::internal::testing {
namespace {

class Sweep : public OnEveryTarget {
 protected:
  void check_every_length(Precision precision) {
    for (int points = limits(precision).smallest; points <= limits(precision).largest; points *= 2) {
      Limits only = device()->limits();
      only.float32 = only.float64 = {points, points, points};
      const Signal input = noise(1, Index{3} * points + 5, precision);
      for (const Index taps : {points * 3 / 2 + 1, points * 2 + 9}) {
        const FirMatrix matrix = fan_out({sparse_filter(taps, 1), sparse_filter(taps - 40, 2)}, 1);
        const Schedule schedule = schedule_convolution(matrix, precision, 0, only);
        EXPECT_EQ(schedule.steps.size(), taps < Index{2} * points ? 1 : 2);
        const Signal output = run_passes(*device(), schedule, input, input.frames + taps - 1);
        EXPECT_TRUE(is_convolution(output, matrix, input, precision))
            << points << " points, " << taps << " taps";
      }
    }
  }
};

FirMatrix random_matrix(std::mt19937& random) {
  FirMatrix matrix{.inputs = 1 + random() % 3, .outputs = 1 + random() % 5};
  for (int i = 0; i < 3; ++i) {
    const Index taps = 1 + static_cast<Index>(random() % (1U << random() % 13));
    matrix.filters.push_back(taps < 200 ? random_filter(taps, random()) : sparse_filter(taps, random()));
  }
  for (std::size_t paths = 1 + random() % 6; paths > 0; --paths) {
    matrix.paths.push_back({.input = random() % matrix.inputs,
                            .output = random() % matrix.outputs,
                            .filter = random() % 3,
                            .gain = random() % 2 == 0 ? 1 : -0.3,
                            .delay = random() % (1U << random() % 12)});
  }
  return matrix;
}

TEST_P(Sweep, EveryLengthInSinglePrecision) { check_every_length(Precision::float32); }
TEST_P(Sweep, EveryLengthInDoublePrecision) { check_every_length(Precision::float64); }

TEST_P(Sweep, RandomMatricesInRandomPieces) {
  for (unsigned seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    const FirMatrix matrix = random_matrix(random);
    const Precision precision = seed % 2 == 0 ? Precision::float32 : Precision::float64;
    const Index block = seed % 3 == 0 ? 0 : 20 + static_cast<Index>(random() % 3000);
    const Signal input =
        noise(static_cast<Index>(matrix.inputs), 4096 + static_cast<Index>(random() % 9000), precision);
    const Signal output =
        run_in_pieces(device(), matrix, precision, block, input, 100 + static_cast<Index>(random() % 5000));
    EXPECT_TRUE(is_convolution(output, matrix, input, precision)) << "seed " << seed;
  }
}

TEST_P(Sweep, AFileThroughAMillionTaps) {
  const FirMatrix matrix = fan_out({sparse_filter((1 << 20) + 1, 1)}, 2);
  const Signal input = noise(2, 3'500'000, Precision::float32);
  const StreamJob job{.options = {.extra = tail_of(matrix)}};
  EXPECT_TRUE(is_convolution(run_stream(*device(), matrix, input, job).output, matrix, input, job.precision));
}

TEST_P(Sweep, EveryConversionInBothPrecisions) {
  using enum SampleFormat;
  // Values that every format holds.
  const Signal input = from_frames(to_frames(noise(6, 3001, Precision::float32), s16), 6, s16);
  for (const Precision precision : {Precision::float32, Precision::float64}) {
    for (const SampleFormat from : {s16, s24, s32, f32, f64}) {
      for (const SampleFormat to : {s16, s24, s32, f32, f64}) {
        const StreamJob job{.precision = precision, .input_format = from, .encoding = {to}};
        EXPECT_TRUE(run_stream(*device(), fan_out({{1}}, 6), input, job).output == input)
            << name_of(from) << " to " << name_of(to) << " in " << name_of(precision);
      }
    }
  }
}

INSTANTIATE_ON_EVERY_TARGET(Sweep, SlowConformance);

}  // namespace
}  // namespace bandwright::internal::testing
