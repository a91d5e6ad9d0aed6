#include "audio/design/ways.h"

#include <gmock/gmock.h>

#include "audio/design/windowed_sinc.h"
#include "bandwright/error.h"
#include "reference_response.h"

namespace bandwright::internal {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;
using testing::FieldsAre;

TEST(FractionalDelay, Is120DecibelsFromIdealUpTo93PercentOfNyquist) {
  for (const double fraction : {1e-7, 0.01, 0.25, 0.5, 0.7, 1 - 1e-7}) {
    const Fir taps = fractional_delay(fraction);
    for (int point = 0; point <= 930; ++point) {
      const long double frequency = point / 2000.0L;
      const LongComplex ideal = delay_of_turns(frequency * (kInterpolatorLookAhead + fraction));
      ASSERT_LT(std::abs(response_at(taps, frequency) - ideal), 1e-6) << fraction << " at " << frequency;
    }
  }
}

TEST(ConnectWays, OrdersOutputsByWayThenChannelAndGivesAMutedWayNoPaths) {
  const TimedChain timed = connect_ways({{.channels = {{1}}, .gain_db = -20, .delay = 3},
                                         {.channels = {{2}}, .muted = true},
                                         {.channels = {{3}, {4}}, .inverted = true}},
                                        2);
  EXPECT_EQ(timed.chain.front().matrix.inputs, 2);
  EXPECT_EQ(timed.chain.front().matrix.outputs, 6);
  EXPECT_THAT(timed.chain.front().matrix.filters, ElementsAre(Fir{1}, Fir{3}, Fir{4}));
  EXPECT_THAT(timed.chain.front().matrix.paths,
              ElementsAre(FieldsAre(0, 0, 0, DoubleEq(0.1), 3), FieldsAre(1, 1, 0, DoubleEq(0.1), 3),
                          FieldsAre(0, 4, 1, -1, 0), FieldsAre(1, 5, 2, -1, 0)));
}

TEST(ConnectWays, LeavesTheFilterAloneForADelayThatIsWholeButForRounding) {
  for (const double delay : {std::nextafter(12.0, 0.0), std::nextafter(12.0, 13.0)}) {
    const TimedChain timed = connect_ways({{.channels = {{0.5}}, .delay = delay}}, 1);
    EXPECT_THAT(timed.chain.front().matrix.filters, ElementsAre(Fir{0.5}));
    EXPECT_EQ(timed.chain.front().matrix.paths.at(0).delay, 12);
    EXPECT_EQ(timed.look_ahead, 0);
    EXPECT_EQ(timed.tail, 12);
  }
}

TEST(ConnectWays, DelaysEveryPathByItsOwnDelayAndTheCommonLookAhead) {
  const Fir filter = random_taps(20);
  const std::vector<double> delays = {0, 2.25, 70.5, 100};
  std::vector<Way> ways;
  ways.reserve(delays.size());
  for (const double delay : delays) ways.push_back({.channels = {filter}, .delay = delay});
  const TimedChain timed = connect_ways(ways, 1);
  EXPECT_EQ(timed.look_ahead, kInterpolatorLookAhead - 2);
  ASSERT_EQ(timed.chain.front().matrix.paths.size(), delays.size());
  for (const FirPath& path : timed.chain.front().matrix.paths) {
    for (const long double frequency : {0.0L, 0.01L, 0.2L, 0.45L}) {
      const LongComplex actual = response_at(timed.chain.front().matrix.filters[path.filter], frequency) *
                                 delay_of_turns(frequency * path.delay);
      const LongComplex ideal = response_at(filter, frequency) *
                                delay_of_turns(frequency * (delays[path.output] + timed.look_ahead));
      EXPECT_LT(std::abs(actual / ideal - 1.0L), 1e-6);
    }
  }
}

TEST(ConnectWays, TimesTheOutputByTheFiltersAsGiven) {
  const TimedChain timed = connect_ways({{.channels = {{0, 0, 0, 0, 1, 0}}, .delay = 0.5},
                                         {.channels = {{0.5, 0, -1, 1}}, .muted = true, .delay = 7.1},
                                         {.channels = {{0, 0}}}},
                                        1);
  const auto skip_and_extra = [&](Length length) {
    const StreamOptions options = stream_options_for(timed, length);
    return std::pair{options.skip, options.extra};
  };
  EXPECT_THAT(skip_and_extra(Length::full), FieldsAre(kInterpolatorLookAhead, 5 + 8));
  EXPECT_THAT(skip_and_extra(Length::input), FieldsAre(kInterpolatorLookAhead, 0));
  EXPECT_THAT(skip_and_extra(Length::aligned), FieldsAre(kInterpolatorLookAhead + 2, 0));
}

TEST(ConnectWays, RefusesImpossibleDelaysAndCountsOfFilters) {
  for (const double delay : {-1.0, 1e12, double{NAN}, double{INFINITY}}) {
    EXPECT_THROW(connect_ways({{.channels = {{1}}, .delay = delay}}, 1), Error);
  }
  EXPECT_THROW(connect_ways({{.channels = {{1}, {1}}}}, 3), Error);
}

TEST(ImpulseResponses, ApplyGainPolarityDelayAndMute) {
  const WayResponses responses =
      impulse_responses({{.channels = {{1, 2}}, .gain_db = 20, .inverted = true, .delay = 1},
                         {.channels = {{1}, {2}}, .muted = true}});
  EXPECT_THAT(responses.ways, ElementsAre(ElementsAre(Fir{0, -10, -20}), ElementsAre(Fir{0}, Fir{0})));
}

TEST(ImpulseResponses, KeepTheLookAheadOnlyWhereItHoldsSomething) {
  for (const Index peak : {0, 100}) {
    Fir filter(peak + 1);
    filter.back() = 1;
    const WayResponses responses =
        impulse_responses({{.channels = {filter}}, {.channels = {filter}, .delay = 0.5}});
    EXPECT_EQ(responses.look_ahead, peak == 0 ? kInterpolatorLookAhead : 0);
    for (const int way : {0, 1}) {
      const LongComplex ideal = delay_of_turns(0.3L * (responses.look_ahead + peak + 0.5L * way));
      EXPECT_LT(std::abs(response_at(responses.ways[way][0], 0.3L) - ideal), 1e-6);
    }
  }
}

}  // namespace
}  // namespace bandwright::internal
