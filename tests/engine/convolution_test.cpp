// Conformance: the passes against direct convolution. Few transform lengths are used, since each is a
// kernel to build; sweeps_test.cpp has them all.
#include <algorithm>
#include <bit>

#include "audio/paths.h"
#include "support/jobs.h"
#include "support/targets.h"

namespace bandwright::internal::testing {
namespace {

using Convolution = OnEveryTarget;

constexpr Precision kSingle = Precision::float32;
constexpr Precision kDouble = Precision::float64;

TEST_P(Convolution, FourWaysOf8192Taps) {
  const FirMatrix matrix = fan_out(
      {random_filter(8192, 1), sparse_filter(8192, 2), sparse_filter(8192, 3), sparse_filter(8191, 4)}, 2);
  for (const Precision precision : {kSingle, kDouble})
    EXPECT_TRUE(convolves(*device(), matrix, precision, 70001));
}

TEST_P(Convolution, ShortFiltersAndShortSignals) {
  for (const Precision precision : {kSingle, kDouble}) {
    for (const Index taps : {2, 3, 33, 34, 100}) {
      const FirMatrix matrix = fan_out({random_filter(taps, 1), random_filter(taps, 2)}, 1);
      for (const Index frames : {40, 479, 2016, 2017, 9001}) {
        EXPECT_TRUE(convolves(*device(), matrix, precision, frames))
            << taps << " taps, " << frames << " frames";
      }
    }
  }
}

TEST_P(Convolution, FiltersTooLongForOnePass) {
  const Index taps = Index{4} * limits(kSingle).largest + 77;
  const FirMatrix matrix = fan_out({sparse_filter(taps, 1), sparse_filter(taps / 2, 2)}, 1);
  EXPECT_TRUE(convolves(*device(), matrix, kSingle, taps / 2));
}

TEST_P(Convolution, ErrorStaysSmallOverHundredsOfPartitions) {
  // A loud start and a quiet tail: every later product is rounded against a large sum.
  Fir room = random_filter(20000, 1);
  for (double& tap : room) tap *= 0.05;
  room.front() = 1;
  for (const Precision precision : {kSingle, kDouble}) {
    EXPECT_TRUE(convolves(*device(), fan_out({room}, 1), precision, 21000, 64));
  }
}

TEST_P(Convolution, InputsMixThroughGainsAndDelays) {
  const FirMatrix matrix{.inputs = 4,
                         .outputs = 4,
                         .filters = {random_filter(50, 1), random_filter(7, 2), {0.5}},
                         .paths = {{.input = 3, .output = 0, .filter = 0},
                                   {.input = 1, .output = 0, .filter = 1, .gain = -2, .delay = 30},
                                   {.input = 1, .output = 0, .filter = 2, .delay = 1},
                                   {.input = 0, .output = 2, .filter = 2, .gain = 3, .delay = 5000},
                                   {.input = 2, .output = 2, .filter = 2},
                                   {.input = 3, .output = 3, .filter = 0, .gain = 0.25}}};
  for (const Precision precision : {kSingle, kDouble}) {
    for (const Index block : {0, 24}) EXPECT_TRUE(convolves(*device(), matrix, precision, 6000, block));
  }
}

TEST_P(Convolution, ASilentChannelStaysExactlySilent) {
  Signal input = noise(2, 9000, kSingle);
  std::fill_n(input.samples.begin(), input.frames, 0);
  const FirMatrix matrix = fan_out({random_filter(100, 1)}, 2);
  for (const Index block : {0, 24}) {
    const Schedule schedule = schedule_convolution(matrix, kSingle, block, device()->limits());
    const Signal output = run_passes(*device(), schedule, input, input.frames);
    EXPECT_EQ(std::count(output.samples.begin(), output.samples.begin() + output.frames, 0), output.frames);
    EXPECT_NE(output.at(1, 500), 0);
  }
}

TEST_P(Convolution, WholeDelaysAreExactToTheBit) {
  const FirMatrix matrix{.inputs = 1,
                         .outputs = 2,
                         .filters = {{0, 0, 1, 0}, random_filter(20, 1)},
                         .paths = {{.output = 0, .filter = 0, .delay = 3}, {.output = 1, .filter = 1}}};
  for (const Precision precision : {kSingle, kDouble}) {
    Signal input = noise(1, 5000, precision);
    input.at(0, 9) = -0.0;
    const Schedule schedule = schedule_convolution(matrix, precision, 0, device()->limits());
    const Signal output = run_passes(*device(), schedule, input, input.frames + 5);
    for (Index frame = 0; frame < input.frames; ++frame) {
      ASSERT_EQ(std::bit_cast<Index>(output.at(0, frame + 5)), std::bit_cast<Index>(input.at(0, frame)))
          << frame;
    }
  }
}

TEST_P(Convolution, PiecesOfAnySizeGiveTheSameSamples) {
  FirMatrix matrix = fan_out({random_filter(100, 1), {0.5}}, 2);
  matrix.paths.back().delay = 700;
  for (const Precision precision : {kSingle, kDouble}) {
    const Signal input = noise(2, 9000, precision);
    for (const Index block : {0, 24, 5000}) {
      const Schedule schedule = schedule_convolution(matrix, precision, block, device()->limits());
      const Signal whole = run_passes(*device(), schedule, input, input.frames + tail_of(matrix));
      EXPECT_TRUE(is_convolution(whole, matrix, input, precision));
      const Signal streamed = run_in_pieces(device(), matrix, precision, block, input, 300);
      EXPECT_TRUE(run_in_pieces(device(), matrix, precision, block, input, 20000) == streamed) << block;
      // The CPU streams short blocks through stages, which round otherwise.
      const bool is_staged = block > 0 && device()->limits().shares_host_memory;
      EXPECT_TRUE(is_convolution(streamed, matrix, input, precision)) << block;
      EXPECT_TRUE(is_staged || streamed == whole) << block;
    }
  }
}

TEST_P(Convolution, AStreamOutlastsItsBuffers) {
  const FirMatrix matrix = fan_out({sparse_filter(90, 1)}, 64);
  const Index chunk = schedule_convolution(matrix, kSingle, 24, device()->limits()).chunk;
  const Signal input = noise(64, 3 * chunk + 500, kSingle);
  EXPECT_TRUE(
      is_convolution(run_in_pieces(device(), matrix, kSingle, 24, input, 2 * chunk), matrix, input, kSingle));
}

TEST_P(Convolution, ChunksOfAFileJoinUp) {
  FirMatrix matrix = fan_out({random_filter(100, 1), {1}}, 2);
  matrix.paths.back().delay = 3000;
  const Signal input = noise(2, 30011, kSingle);
  const Index tail = tail_of(matrix);
  const Signal whole = run_stream(*device(), matrix, input, {.options = {.extra = tail}}).output;
  ASSERT_EQ(whole.frames, input.frames + tail);
  EXPECT_TRUE(is_convolution(whole, matrix, input, kSingle));

  for (const Index skip : {0, 49, 20000}) {
    const StreamJob job{.options = {.skip = skip}, .chunk_samples = 1, .tells_length = skip != 49};
    const auto [part, report] = run_stream(*device(), matrix, input, job);
    ASSERT_EQ(part.frames, input.frames);
    EXPECT_EQ(report.frames_read, input.frames);
    EXPECT_EQ(report.frames_written, input.frames);
    for (Index channel = 0; channel < part.channels; ++channel) {
      for (Index frame = 0; frame + skip < whole.frames && frame < part.frames; ++frame) {
        ASSERT_EQ(part.at(channel, frame), whole.at(channel, frame + skip)) << skip << ", " << frame;
      }
    }
  }
}

INSTANTIATE_ON_EVERY_TARGET(Convolution, Conformance);

}  // namespace
}  // namespace bandwright::internal::testing
