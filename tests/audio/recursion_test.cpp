#include "audio/design/recursion.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "audio/design/biquad.h"
#include "reference_response.h"

namespace bandwright::internal {
namespace {

using biquad::Side;

Fir response_of(const std::vector<Recursion>& sections, double floor = 0x1p-53) {
  return ring_out(Fir{1}, sections, floor).value();
}

TEST(Recursion, KnowsWhereItsPolesAre) {
  // (1 - 0.9 / z) (1 + 0.64 / z^2) has poles at 0.9 and +-0.8 i.
  const Recursion third_order{.b = {1}, .a = {1, -0.9, 0.64, -0.576}};
  EXPECT_TRUE(has_poles_within(third_order, 0.901));
  EXPECT_FALSE(has_poles_within(third_order, 0.899));
  EXPECT_FALSE(has_poles_within({.b = {1}, .a = {1, -1}}, 1));
  EXPECT_FALSE(has_poles_within({.b = {1}, .a = {1, -1.2, 1}}, 1));
  EXPECT_FALSE(has_poles_within({.b = {1}, .a = {1, -2.5, 0.9}}, 1));
  EXPECT_FALSE(has_poles_within({.b = {1}, .a = {1, NAN}}, 1));
}

TEST(Recursion, DropsNoMoreThanTheFloorAndKeepsNoMoreThanItMust) {
  constexpr double kPole = 0.999;
  const double root_of_energy = 1 / std::sqrt(1 - kPole * kPole);
  for (const double floor : {1e-8, 0x1p-53}) {
    const Fir taps = response_of({{.b = {1}, .a = {1, -kPole}}}, floor);
    const double dropped = std::pow(kPole, taps.size()) / (1 - kPole);
    EXPECT_NEAR(dropped / (floor * root_of_energy), 1, 0.002);
    EXPECT_NEAR(taps.back() / std::pow(kPole, taps.size() - 1), 1, 1e-14);
  }
}

TEST(Recursion, FindsASlowPoleThatHidesUnderAFastOne) {
  // Each tap of its tail is 170 dB down, and together they are 0.003 dB.
  const Fir taps = response_of({biquad::first_order_shelf(Side::low, 1.5e-6, 0.003)}, 1e-8);
  EXPECT_NEAR(gain_at(taps, 0), std::pow(10.0, 0.003 / 20), 2e-8);
}

TEST(Recursion, BridgesTheGapsOfAnEcho) {
  Recursion echo{.b = {1}, .a = std::vector<double>(5001)};
  echo.a.front() = 1;
  echo.a.back() = -0.125;
  const Fir taps = response_of({echo});
  ASSERT_EQ(taps.size(), 17 * 5000 + 1);
  EXPECT_EQ(taps[15000], 0x1p-9);
  EXPECT_EQ(taps[15001], 0);
}

TEST(Biquad, ButterworthAndLinkwitzRileyOfEveryOrderHaveTheirMagnitudes) {
  constexpr double kCorner = 0.02;
  for (int order = 1; order <= 9; ++order) {
    for (const Side side : {Side::low, Side::high}) {
      const Fir once = response_of(biquad::butterworth(side, kCorner, order));
      const Fir twice = response_of(biquad::linkwitz_riley(side, kCorner, 2 * order));
      for (const double frequency : {0.005, kCorner, 0.03, 0.3}) {
        const double ratio = std::tan(std::numbers::pi * frequency) / std::tan(std::numbers::pi * kCorner);
        const double power = 1 / (1 + std::pow(ratio, side == Side::low ? 2 * order : -2 * order));
        EXPECT_NEAR(gain_at(once, frequency), std::sqrt(power), 1e-12) << order;
        EXPECT_NEAR(gain_at(twice, frequency), power, 1e-12) << order;
      }
    }
  }
}

}  // namespace
}  // namespace bandwright::internal
