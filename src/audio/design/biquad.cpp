// Each section is an analogue filter whose characteristic frequency is s = i, taken through the bilinear
// transform s = (1 - 1/z) / (K (1 + 1/z)). K = tan(pi frequency) puts that frequency where it is wanted.
#include "audio/design/biquad.h"

#include <array>
#include <cmath>
#include <numbers>

namespace bandwright::internal::biquad {
namespace {

using std::numbers::pi;

/// Coefficients of s, from the highest power down.
using Linear = std::array<double, 2>;
using Quadratic = std::array<double, 3>;

std::vector<double> in_z(const Linear& p, double k) { return {p[1] * k + p[0], p[1] * k - p[0]}; }

std::vector<double> in_z(const Quadratic& p, double k) {
  return {p[0] + p[1] * k + p[2] * k * k, 2 * (p[2] * k * k - p[0]), p[0] - p[1] * k + p[2] * k * k};
}

template <class Polynomial>
Recursion bilinear(const Polynomial& numerator, const Polynomial& denominator, double frequency) {
  const double k = std::tan(pi * frequency);
  Recursion section{.b = in_z(numerator, k), .a = in_z(denominator, k)};
  const double scale = section.a[0];
  for (double& coefficient : section.b) coefficient /= scale;
  for (double& coefficient : section.a) coefficient /= scale;
  return section;
}

Recursion over_resonance(const Quadratic& numerator, double frequency, double q) {
  return bilinear(numerator, {1, 1 / q, 1}, frequency);
}

/// The factor that is half of `gain`.
double half_of(double gain) { return std::pow(10.0, gain / 40); }

}  // namespace

Recursion pass(Side side, double frequency, double q) {
  return over_resonance(side == Side::low ? Quadratic{0, 0, 1} : Quadratic{1, 0, 0}, frequency, q);
}

Recursion first_order_pass(Side side, double frequency) {
  return bilinear(side == Side::low ? Linear{0, 1} : Linear{1, 0}, {1, 1}, frequency);
}

Recursion shelf(Side side, double frequency, double gain, double q) {
  const double a = half_of(gain);
  const double damping = std::sqrt(a) / q;
  if (side == Side::low) return bilinear<Quadratic>({a, a * damping, a * a}, {a, damping, 1}, frequency);
  return bilinear<Quadratic>({a * a, a * damping, a}, {1, damping, a}, frequency);
}

Recursion first_order_shelf(Side side, double frequency, double gain) {
  const double a = half_of(gain);
  if (side == Side::low) return bilinear<Linear>({a, a * a}, {a, 1}, frequency);
  return bilinear<Linear>({a * a, a}, {1, a}, frequency);
}

Recursion all_pass(double frequency, double q) { return over_resonance({1, -1 / q, 1}, frequency, q); }

Recursion first_order_all_pass(double frequency) { return bilinear<Linear>({-1, 1}, {1, 1}, frequency); }

Recursion peak(double frequency, double gain, double q) {
  const double a = half_of(gain);
  return over_resonance({1, a / q, 1}, frequency, a * q);
}

Recursion band_pass(double frequency, double q) { return over_resonance({0, 1 / q, 0}, frequency, q); }

Recursion notch(double frequency, double q) { return over_resonance({1, 0, 1}, frequency, q); }

Recursion general_notch(double zero, double pole, double q, Side unity) {
  const double square = std::pow(std::tan(pi * zero) / std::tan(pi * pole), 2);
  return over_resonance(unity == Side::low ? Quadratic{1 / square, 0, 1} : Quadratic{1, 0, square}, pole, q);
}

Recursion linkwitz_transform(double actual, double actual_q, double target, double target_q) {
  const double middle = (actual + target) / 2;
  const auto resonance = [middle](double frequency, double q) {
    return Quadratic{1, frequency / middle / q, std::pow(frequency / middle, 2)};
  };
  return bilinear(resonance(actual, actual_q), resonance(target, target_q), middle);
}

// The poles are evenly spaced on the left half of the unit circle, and an odd order has one at -1.
std::vector<Recursion> butterworth(Side side, double frequency, int order) {
  std::vector<Recursion> sections;
  if (order % 2 != 0) sections.push_back(first_order_pass(side, frequency));
  for (int pair = 0; pair < order / 2; ++pair) {
    sections.push_back(pass(side, frequency, 0.5 / std::sin(pi * (2 * pair + 1) / (2 * order))));
  }
  return sections;
}

std::vector<Recursion> linkwitz_riley(Side side, double frequency, int order) {
  std::vector<Recursion> sections;
  for (const Recursion& section : butterworth(side, frequency, order / 2)) {
    sections.insert(sections.end(), 2, section);
  }
  return sections;
}

// The last factor undoes the narrowing by the bilinear transform, to first order.
double q_of_bandwidth(double frequency, double octaves) {
  const double radians = 2 * pi * frequency;
  return 0.5 / std::sinh(std::numbers::ln2 / 2 * octaves * (radians / std::sin(radians)));
}

double q_of_slope(double gain, double decibels_an_octave) {
  const double a = half_of(gain);
  return 1 / std::sqrt((a + 1 / a) * (12 / decibels_an_octave - 1) + 2);
}

}  // namespace bandwright::internal::biquad
