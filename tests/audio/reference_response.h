// Frequency responses by their definition, in long double.
#pragma once

#include <cmath>
#include <complex>
#include <numbers>
#include <random>
#include <vector>

namespace bandwright::internal {

using LongComplex = std::complex<long double>;

/// exp(-2 pi i turns)
inline LongComplex delay_of_turns(long double turns) {
  return std::polar(1.0L, -2 * std::numbers::pi_v<long double> * (turns - std::floor(turns)));
}

/// At `frequency` cycles a sample, by Horner's rule, whose error is about the length times 1e-19.
inline LongComplex response_at(const std::vector<double>& taps, long double frequency) {
  const LongComplex step = delay_of_turns(frequency);
  long double real = 0, imaginary = 0;
  for (std::size_t n = taps.size(); n-- > 0;) {
    const long double next_real = real * step.real() - imaginary * step.imag() + taps[n];
    imaginary = real * step.imag() + imaginary * step.real();
    real = next_real;
  }
  return {real, imaginary};
}

inline double gain_at(const std::vector<double>& taps, long double frequency) {
  return static_cast<double>(std::abs(response_at(taps, frequency)));
}

inline std::vector<double> random_taps(std::size_t count) {
  std::mt19937_64 generator(count);
  std::uniform_real_distribution<double> uniform(-1, 1);
  std::vector<double> taps(count);
  for (double& tap : taps) tap = uniform(generator);
  return taps;
}

}  // namespace bandwright::internal
