#include "audio/design/plot.h"

#include <gmock/gmock.h>

#include <algorithm>

#include "audio/design/magnitude_response.h"
#include "reference_response.h"

namespace bandwright::internal {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

constexpr FrequencyAxis kAxis{.rate = 48000, .lowest = 10, .columns = 300};

TEST(MagnitudeResponse, SpansTheAxisInOrderWithTheTrueGains) {
  const Fir filter = random_taps(500);
  const Response response = magnitude_responses({filter}, kAxis).front();
  EXPECT_LE(response.front().hertz, kAxis.lowest);
  EXPECT_GT(kAxis.position_of(response.back().hertz), 1 - 1.0 / kAxis.columns);
  EXPECT_TRUE(std::ranges::is_sorted(response, {}, &ResponsePoint::hertz));
  EXPECT_LT(response.size(), 3 * kAxis.columns);
  for (const ResponsePoint& point : response) {
    ASSERT_NEAR(point.decibels, 20 * std::log10(gain_at(filter, point.hertz / kAxis.rate)), 1e-6);
  }
}

TEST(MagnitudeResponse, KeepsAPeakFarNarrowerThanAColumn) {
  Fir resonance(20'000);
  for (std::size_t n = 0; n < resonance.size(); ++n) {
    resonance[n] = static_cast<double>(delay_of_turns(0.3141L * n).real()) / 10'000;
  }
  const ResponsePoint peak =
      std::ranges::max(magnitude_responses({resonance}, kAxis).front(), {}, &ResponsePoint::decibels);
  EXPECT_NEAR(peak.hertz, 0.3141 * kAxis.rate, 1);
  EXPECT_NEAR(peak.decibels, 0, 0.3);
}

TEST(Plot, LabelsEachChannelOfEachWayAndOfTheSum) {
  EXPECT_THAT(plot_ways("a<b", {{"R&D", {{1}}}, {"</text>", {{1}, {0.5}}}}, 48000),
              AllOf(HasSubstr(">a&lt;b<"), HasSubstr(">R&amp;D<"), HasSubstr(">&lt;/text&gt;, channel 2<"),
                    HasSubstr(">Sum, channel 2<")));
}

TEST(Plot, HasOnlyFiniteCoordinatesAtAnyLevelAndRate) {
  for (const double tap : {0.0, 1e-200, 1e200}) {
    for (const double rate : {1.0, 44100.0, 2e9}) {
      EXPECT_THAT(plot_ways("", {{"way", {{tap, -tap}}}}, rate),
                  AllOf(HasSubstr("<polyline"), Not(ContainsRegex("nan|inf"))));
    }
  }
}

}  // namespace
}  // namespace bandwright::internal
