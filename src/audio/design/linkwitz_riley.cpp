#include "audio/design/linkwitz_riley.h"

#include <cmath>
#include <numbers>

#include "audio/design/long_dft.h"

namespace bandwright::internal {
namespace {

using std::numbers::pi;

constexpr double kTolerance = 1e-4;

double low_pass(double frequency, double split, int order) {
  return 1 / (1 + std::pow(frequency / split, order));
}

}  // namespace

// Frequency sampling: the N = 2 half + 1 taps whose response is exactly H[k] at each k / N. As H is real
// and even, h[n] = (H[0] + 2 sum over k from 1 to half of H[k] cos(2 pi n k / N)) / N. Being exact at
// k = 0, no way but the lowest passes any DC, however few the taps.
std::vector<Fir> linkwitz_riley_ways(std::span<const double> splits, int order, Index half) {
  const Index taps = 2 * half + 1;
  const double step = 1 / static_cast<double>(taps);
  std::vector<std::vector<double>> amplitudes(splits.size(), std::vector<double>(half + 1));
  for (Index k = 0; k <= half; ++k) {
    double remainder = k == 0 ? step : 2 * step;
    for (std::size_t way = 0; way < splits.size(); ++way) {
      amplitudes[way][k] = remainder * low_pass(static_cast<double>(k) * step, splits[way], order);
      remainder -= amplitudes[way][k];
    }
  }
  const std::vector<Spectrum> responses = long_dft(amplitudes, taps);

  std::vector<Fir> ways(splits.size() + 1, Fir(taps));
  for (Index n = 0; n <= half; ++n) {
    double remainder = n == 0 ? 1 : 0;
    for (std::size_t way = 0; way < ways.size(); ++way) {
      const double tap = way < splits.size() ? responses[way][n].real() : remainder;
      ways[way][half - n] = ways[way][half + n] = tap;
      remainder -= tap;
    }
  }
  return ways;
}

// The poles of L nearest the axis make the taps decay as exp(-2 pi split sin(pi / order) n). The margin
// covers both tails, their aliasing, and the double poles of splits that lie close together.
double linkwitz_riley_half_needed_at(double split, int order) {
  constexpr double kMargin = 16;
  return std::log(kMargin / kTolerance) / (2 * pi * split * std::sin(pi / order));
}

// A response is mirrored at the Nyquist frequency, so a slope s per radian makes a corner there. Its taps
// fall only as s / (pi n^2): both tails sum to 2 s / (pi half), and aliasing can double that.
double linkwitz_riley_half_needed_at_nyquist(std::span<const double> splits, int order) {
  double slope = 0;
  for (const double split : splits) {
    const double gain = low_pass(0.5, split, order);
    slope += order * gain * (1 - gain) / pi;
  }
  return 4 * slope / (pi * kTolerance);
}

}  // namespace bandwright::internal
