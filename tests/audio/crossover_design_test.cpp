#include "audio/design/crossover_design.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "bandwright/error.h"
#include "reference_response.h"

namespace bandwright::internal {
namespace {

using enum CrossoverShape;

constexpr double kRate = 48000;

/// The greatest distance of a way's gain from `expected`, from `lowest` to `highest` Hz, with eight
/// points to a ripple. Ripples shrink away from an edge, so only those near each end are looked at.
double worst_error(const Fir& way, double lowest, double highest, double expected) {
  const double step = kRate / static_cast<double>(8 * way.size());
  double worst = 0;
  for (int point = 0; point < 100 && point * step <= highest - lowest; ++point) {
    for (const double hertz : {lowest + point * step, highest - point * step}) {
      worst = std::max(worst, std::abs(gain_at(way, hertz / kRate) - expected));
    }
  }
  return worst;
}

/// Beyond `transition` Hz from its edges, each way must be within 120 dB of 0 or 1.
void expect_brick_walls(const CrossoverOptions& options, double transition) {
  const std::vector<Fir> ways = design_ways(options);
  for (std::size_t way = 0; way < ways.size(); ++way) {
    SCOPED_TRACE(testing::Message() << options.taps << " taps, way " << way);
    const double lower = way == 0 ? -transition : options.splits[way - 1];
    const double upper = way == options.splits.size() ? kRate / 2 + transition : options.splits[way];
    EXPECT_LT(worst_error(ways[way], 0, lower - transition, 0), 1e-6);
    EXPECT_LT(worst_error(ways[way], lower + transition, upper - transition, 1), 1e-6);
    EXPECT_LT(worst_error(ways[way], upper + transition, kRate / 2, 0), 1e-6);
  }
}

TEST(Kaiser, TheDefaultIs120DecibelsDownWithin26HertzOfEachSplit) {
  expect_brick_walls({.rate = kRate, .splits = {120, 800, 4000}}, 26);
}

// Here the ripples of neighbouring edges, and of their mirror images, add up.
TEST(Kaiser, TheTapsNeededGive120DecibelsEvenWhenEveryTransitionTouchesTheNext) {
  for (double width = 150; width < 4000; width *= 1.21) {
    for (const std::vector<double>& splits :
         {std::vector{width, 3 * width, 5 * width}, std::vector{kRate / 2 - 3 * width, kRate / 2 - width}}) {
      CrossoverOptions options{.rate = kRate, .splits = splits};
      options.taps = taps_needed(options).taps;
      expect_brick_walls(options, width);
    }
  }
}

TEST(Kaiser, TheTapsNeededAreNotManyMoreThanWouldDo) {
  CrossoverOptions options{.rate = kRate, .splits = {500}};
  options.taps = taps_needed(options).taps * 9 / 10;
  EXPECT_GT(gain_at(design_ways(options).back(), 0), 1e-6);
}

TEST(TapsNeeded, NamesWhatNeedsThem) {
  EXPECT_EQ(taps_needed({.rate = kRate, .splits = {20, 1000}}).reason, "the split at 20 Hz");
  EXPECT_EQ(taps_needed({.rate = kRate, .splits = {200, 1000, 1050}}).reason,
            "the way between 1000 and 1050 Hz");
  EXPECT_EQ(taps_needed({.rate = kRate, .splits = {200, 23990}}).reason,
            "the split at 23990 Hz with the Nyquist frequency at 24000 Hz");
  EXPECT_GT(taps_needed({.rate = kRate, .splits = {1e-300}}).taps, kMaxDesignedTaps);
}

void expect_linkwitz_riley_at(const std::vector<Fir>& ways, const std::vector<double>& splits, int order,
                              double hertz) {
  long double remainder = 1;
  for (std::size_t way = 0; way < ways.size(); ++way) {
    const long double low_pass =
        way < splits.size() ? 1 / (1 + std::pow(1.0L * hertz / splits[way], order)) : 1;
    ASSERT_NEAR(gain_at(ways[way], hertz / kRate), remainder * low_pass, 1e-4)
        << "way " << way << ", " << hertz << " Hz";
    remainder *= 1 - low_pass;
  }
}

TEST(LinkwitzRiley, FollowsItsFormulaWithTheTapsNeeded) {
  const std::vector<std::vector<double>> arrangements = {{200},       {200, 201}, {200, 220, 240, 260},
                                                         {300, 3000}, {5000},     {15000, 16000}};
  for (const auto& [shape, order] : {std::pair{lr2, 2}, {lr4, 4}, {lr8, 8}}) {
    for (const std::vector<double>& splits : arrangements) {
      CrossoverOptions options{.rate = kRate, .splits = splits, .shape = shape};
      options.taps = taps_needed(options).taps;
      SCOPED_TRACE(testing::Message() << "order " << order << ", " << testing::PrintToString(splits));
      const std::vector<Fir> ways = design_ways(options);
      // The design is exact at multiples of rate / taps, so its errors are halfway between them.
      const std::size_t bins = options.taps / 2;
      for (std::size_t below_nyquist = 0; below_nyquist <= bins; ++below_nyquist) {
        const std::size_t bin = bins - below_nyquist;
        if (bin > 60 && below_nyquist % 97 != 0) continue;
        expect_linkwitz_riley_at(
            ways, splits, order,
            (static_cast<double>(bin) + 0.5) * kRate / static_cast<double>(options.taps));
      }
    }
  }
}

class EveryShape : public testing::TestWithParam<CrossoverShape> {};

TEST_P(EveryShape, IsLinearPhaseAndSumsToADelay) {
  for (const std::size_t taps : {1, 2, 3, 4, 255, 8192, 70'001}) {
    const std::vector<Fir> ways =
        design_ways({.rate = kRate, .splits = {120, 800, 4000}, .taps = taps, .shape = GetParam()});
    const std::size_t latency = (taps - 1) / 2;
    ASSERT_EQ(ways.size(), 4);
    std::vector<long double> sum(taps);
    for (const Fir& way : ways) {
      ASSERT_EQ(way.size(), taps);
      for (std::size_t n = 0; n < taps; ++n) {
        ASSERT_EQ(way[n], n <= 2 * latency ? way[2 * latency - n] : 0) << taps << " taps, tap " << n;
        sum[n] += way[n];
      }
    }
    for (std::size_t n = 0; n < taps; ++n)
      ASSERT_NEAR(sum[n], n == latency ? 1 : 0, 3e-16) << taps << " taps, tap " << n;
  }
}

TEST_P(EveryShape, CrossesSixDecibelsDown) {
  for (const Fir& way : design_ways({.rate = kRate, .splits = {1234.5}, .shape = GetParam()})) {
    EXPECT_NEAR(20 * std::log10(gain_at(way, 1234.5 / kRate)), -6.0206, 1e-4);
  }
}

TEST_P(EveryShape, NeedsNoMoreThanTheDefaultTapsForUsualSplits) {
  for (const double rate : {44100, 48000, 96000, 192000}) {
    const CrossoverOptions options{.rate = rate, .splits = {60, 120, 800, 4000, 12000}, .shape = GetParam()};
    EXPECT_LE(taps_needed(options).taps, taps_of(options));
  }
}

INSTANTIATE_TEST_SUITE_P(Crossover, EveryShape, testing::Values(kaiser, lr2, lr4, lr8));

TEST(Crossover, DefaultTapsDoubleWithTheRate) {
  const auto taps_at = [](double rate) { return taps_of({.rate = rate, .splits = {100}}); };
  EXPECT_EQ(taps_at(8000), 8192);
  EXPECT_EQ(taps_at(48000), 8192);
  EXPECT_EQ(taps_at(48001), 16384);
  EXPECT_EQ(taps_at(96000), 16384);
  EXPECT_EQ(taps_at(352800), 65536);
  EXPECT_EQ(taps_at(1e300), kMaxDesignedTaps);
}

TEST(Crossover, RefusesOptionsThatMakeNoSense) {
  const std::vector<CrossoverOptions> nonsense = {
      {.rate = 0, .splits = {100}},
      {.rate = NAN, .splits = {100}},
      {.rate = INFINITY, .splits = {100}},
      {.rate = kRate},
      {.rate = kRate, .splits = {0}},
      {.rate = kRate, .splits = {-100}},
      {.rate = kRate, .splits = {NAN}},
      {.rate = kRate, .splits = {kRate / 2}},
      {.rate = kRate, .splits = {100, 100}},
      {.rate = kRate, .splits = {200, 100}},
      {.rate = kRate, .splits = {100}, .taps = kMaxDesignedTaps + 1},
      {.rate = kRate, .splits = {100}, .shape = static_cast<CrossoverShape>(9)},
  };
  for (const CrossoverOptions& options : nonsense) {
    EXPECT_THROW(design_ways(options), Error);
    EXPECT_THROW(taps_needed(options), Error);
  }
}

}  // namespace
}  // namespace bandwright::internal
