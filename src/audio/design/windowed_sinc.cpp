#include "audio/design/windowed_sinc.h"

#include <array>
#include <cmath>
#include <numbers>

namespace bandwright::internal {
namespace {

using std::numbers::pi;

// Kaiser's formula gives 12.3 for a ripple 120 dB down at one edge. But a way has two edges, each with a
// mirror image, and their ripples add. With 13.5 the worst arrangement measures 123 dB down.
constexpr double kBeta = 13.5;

// I0(x) is the sum of (x^2 / 4)^k / k!^2. For x <= kBeta these terms reach the last bit.
constexpr auto kBesselSeries = [] {
  std::array<double, 30> series{1};
  for (std::size_t k = 1; k < series.size(); ++k) series[k] = series[k - 1] / static_cast<double>(k * k);
  return series;
}();

constexpr double bessel_of_root(double x_squared) {
  double sum = 0;
  for (std::size_t k = kBesselSeries.size(); k-- > 0;) sum = sum * (x_squared / 4) + kBesselSeries[k];
  return sum;
}

/// I0(beta sqrt(1 - x^2)) / I0(beta), for x from -1 to 1.
double window(double x) {
  constexpr double kCentre = bessel_of_root(kBeta * kBeta);
  return bessel_of_root(kBeta * kBeta * (1 - x * x)) / kCentre;
}

/// Tap n of the ideal low-pass.
double ideal_low_pass(double cutoff, double n) {
  return n == 0 ? 2 * cutoff : std::sin(2 * pi * cutoff * n) / (pi * n);
}

}  // namespace

// Each way is the difference of the low-passes at its edges, so the sum telescopes to the one at the
// Nyquist frequency: an impulse.
std::vector<Fir> kaiser_ways(std::span<const double> splits, Index half) {
  std::vector<Fir> ways(splits.size() + 1, Fir(2 * half + 1));
  for (Index n = 0; n <= half; ++n) {
    const double weight = n == 0 ? 1 : window(static_cast<double>(n) / static_cast<double>(half));
    const double impulse = n == 0 ? 1 : 0;
    double lower = 0;
    for (std::size_t way = 0; way < ways.size(); ++way) {
      const double upper =
          way < splits.size() ? weight * ideal_low_pass(splits[way], static_cast<double>(n)) : impulse;
      ways[way][half - n] = ways[way][half + n] = upper - lower;
      lower = upper;
    }
  }
  return ways;
}

// An edge is smeared over the main lobe of the window's spectrum, which ends sqrt(beta^2 + pi^2) / half
// radians from its middle.
double kaiser_half_needed(double distance) { return std::hypot(kBeta, pi) / (2 * pi * distance); }

Fir fractional_delay(double fraction) {
  constexpr Index kHalf = kInterpolatorLookAhead + 1;
  Fir taps(2 * kHalf);
  for (Index n = 0; n < 2 * kHalf; ++n) {
    const double time = static_cast<double>(n - kInterpolatorLookAhead) - fraction;
    taps[n] = window(time / kHalf) * ideal_low_pass(0.5, time);
  }
  return taps;
}

}  // namespace bandwright::internal
