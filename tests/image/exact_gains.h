// A mask's gains in long double, straight from their definitions. It shares nothing with the engine.
#pragma once

#include <array>
#include <vector>

#include "fft/exact_dft.h"
#include "image/gains.h"

namespace bandwright::internal::testing {

using Periods = std::array<Index, 2>;  ///< In rows, and in columns.

/// The sampled Gaussian of sum 1, out to where long double loses sight of it. Its centre is the middle one.
std::vector<long double> gaussian_taps(double sigma);

/// One frequency along a volume's third axis.
struct DeepBin {
  Index bin = 0;
  Index period = 1;
  double spacing = 1;
};

/// The gains at the bins of a DFT of that size. Notches are left out.
class ExactGains {
 public:
  ExactGains(Gains gains, Periods periods, DeepBin deep = {});

  /// Those of every vertical frequency, at the horizontal bin u.
  std::vector<Exact> column(Index u);

 private:
  std::vector<Exact> kernel_column(Index u);
  [[nodiscard]] long double real_gain(Index v, Index u) const;
  [[nodiscard]] Exact inverted(Exact gain, Index v, Index u) const;

  Gains gains_;
  Periods periods_;
  DeepBin deep_;
  std::array<std::vector<long double>, 3> blurs_;  // Down, across and deep.
  ExactDft vertical_dft_;
};

/// Over a coarse grid, so a little less than the true one.
double largest_gain(const Gains& gains);

}  // namespace bandwright::internal::testing
