// The low-latency convolver, against direct convolution in long double.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "audio/staged/staged_schedule.h"
#include "audio/staged/stages.h"
#include "audio/staged/timetable.h"
#include "audio/streaming_convolver.h"
#include "run/registry.h"
#include "support/guarded_device.h"
#include "support/jobs.h"

namespace bandwright::internal::testing {
namespace {

constexpr Precision kSingle = Precision::float32;
constexpr Precision kDouble = Precision::float64;

class StagedConvolver : public ::testing::Test {
 protected:
  /// In pieces of random sizes, which must not change a bit.
  void expect_convolution(const FirMatrix& matrix, Precision precision, Index block, Index frames) const {
    const Signal input = noise(static_cast<Index>(matrix.inputs), frames, precision);
    const Signal output = run_in_pieces(cpu_, matrix, precision, block, input, 2 * block + 1);
    EXPECT_TRUE(is_convolution(output, matrix, input, precision)) << "block " << block;
    EXPECT_TRUE(run_in_pieces(cpu_, matrix, precision, block, input, 50000) == output) << "block " << block;
  }

  std::shared_ptr<Device> cpu_ = guard_memory(open_device("cpu").device);
};

CallerLines mono(std::vector<float>& samples) {
  return {.data = samples.data(), .lines = 1, .frames = {0, std::ssize(samples)}};
}

/// One tap in every 97, so that every partition has some and the reference is still quick.
Fir comb_filter(Index taps, unsigned seed) {
  const Fir values = random_filter(divide_up(taps, 97), seed);
  Fir filter(taps);
  for (std::size_t i = 0; i < values.size(); ++i) filter[taps - 1 - 97 * i] = values[i];
  return filter;
}

TEST_F(StagedConvolver, TakesTheBlocksThatCardsHave) {
  const FirMatrix matrix = fan_out({comb_filter(65536, 1)}, 1);
  for (const Index block : {32, 64, 256, 441, 480, 1000, 4096})
    expect_convolution(matrix, kSingle, block, 70000);
  for (const Index block : {64, 441}) expect_convolution(matrix, kDouble, block, 70000);
}

TEST_F(StagedConvolver, LosesNoTapBetweenStages) {
  const Fir taps = random_filter(30011, 1);
  for (const Index block : {1, 3, 64, 300, 16384}) {
    Signal impulse{1, 5};
    impulse.at(0, 4) = 1;
    const Signal output = run_in_pieces(cpu_, fan_out({taps}, 1), kDouble, block, impulse, 700);
    for (Index tap = 0; tap < std::ssize(taps); ++tap) ASSERT_NEAR(output.at(0, tap + 4), taps[tap], 1e-16);
  }
}

TEST_F(StagedConvolver, TakesAHallOfAMillionTaps) {
  expect_convolution(fan_out({comb_filter(1 << 20, 1)}, 1), kSingle, 256, 100000);
}

TEST_F(StagedConvolver, MixesDelaysAndSharesFilters) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    std::mt19937 random(seed);
    FirMatrix matrix{.inputs = 1 + random() % 3, .outputs = 1 + random() % 4};
    matrix.filters = {{0.5}, random_filter(7, seed), comb_filter(3000, seed), sparse_filter(20000, seed)};
    for (int path = 0; path < 6; ++path) {
      matrix.paths.push_back({random() % matrix.inputs, random() % matrix.outputs, random() % 4,
                              path % 2 == 0 ? 1 : -0.3, path % 3 == 0 ? random() % 9000 : 0});
    }
    expect_convolution(matrix, seed % 2 == 0 ? kSingle : kDouble, 16 + static_cast<Index>(random() % 600),
                       9000);
  }
}

TEST_F(StagedConvolver, KeepsPlainDelaysExact) {
  const FirMatrix matrix{1, 3, {{1}, random_filter(5000, 1)}, {{.delay = 1234}, {.output = 1, .filter = 1}}};
  Signal input = noise(1, 6000, kSingle);
  input.at(0, 9) = std::numeric_limits<float>::denorm_min();
  const Signal output = run_in_pieces(cpu_, matrix, kSingle, 100, input, 333);
  for (Index frame = 0; frame < input.frames; ++frame) {
    ASSERT_EQ(output.at(0, frame + 1234), input.at(0, frame));
    ASSERT_EQ(output.at(2, frame), 0);
  }
}

TEST_F(StagedConvolver, GivesAWholeSignalTheStreamsSamples) {
  StreamingConvolver convolver(cpu_, fan_out({random_filter(9000, 1)}, 1), kSingle, 48, std::nullopt);
  const Signal signal = noise(1, 12345, kSingle);
  std::vector<float> input(signal.samples.begin(), signal.samples.end());
  std::vector<float> streamed(input.size());
  std::vector<float> whole(input.size() - 48);
  convolver.process(mono(input), mono(streamed));
  convolver.convolve(mono(input), mono(whole), false);
  EXPECT_TRUE(std::ranges::equal(whole, std::span(streamed).subspan(48)));

  std::vector<float> again(input.size());
  convolver.process(mono(input), mono(again));
  EXPECT_TRUE(again == streamed);
  convolver.convolve(mono(input), mono(input), true);
  EXPECT_TRUE(std::ranges::equal(whole, std::span(input).first(whole.size())));
}

TEST_F(StagedConvolver, ComputesNoDenormalAndRestoresTheMode) {
  StreamingConvolver convolver(cpu_, fan_out({random_filter(9000, 1)}, 1), kSingle, 64, std::nullopt);
  std::vector<float> samples(12000, 1e-39F);
  convolver.process(mono(samples), mono(samples));
  EXPECT_EQ(std::ranges::count(samples, 0), 12000);
  const volatile float smallest = std::numeric_limits<float>::min();
  EXPECT_GT(smallest / 2 * 4, smallest);
}

TEST_F(StagedConvolver, SpreadsItsWorkEvenly) {
  const FirMatrix matrix = fan_out(
      {random_filter(65536, 1), random_filter(65536, 2), random_filter(65536, 3), random_filter(65536, 4)},
      2);
  const Program program(*cpu_, schedule_stages(matrix, kSingle, 256, cpu_->limits()));
  const Timetable timetable = make_timetable(program);
  double total = 0;
  double worst = 0;
  for (const std::vector<Task>& beat : timetable) {
    double cost = 0;
    for (const Task& task : beat) cost += task.cost;
    total += cost;
    worst = std::max(worst, cost);
  }
  const double mean = total / static_cast<double>(timetable.size());
  EXPECT_LT(worst, 2 * mean);
  // Uniform partitions would take 8 x 256 products of 256 points in each beat.
  EXPECT_LT(mean, cost_of(256, 8 * 256) / 5);
}

}  // namespace
}  // namespace bandwright::internal::testing
