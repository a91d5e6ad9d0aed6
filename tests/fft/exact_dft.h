// The oracle's DFT of one line, in long double. It shares nothing with the engine.
#pragma once

#include <complex>
#include <span>
#include <vector>

#include "core/integers.h"

namespace bandwright::internal::testing {

using Exact = std::complex<long double>;

/// exp(-2 pi i numerator / denominator)
Exact turn(Index numerator, Index denominator);

/// Without the standard product's slow care for infinities.
inline Exact times(Exact a, Exact b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

/// X[k] = sum of x[n] exp(-2 pi i k n / period), for k and n below `points`.
/// Short lines are summed directly, powers of two go by radix 2, and the rest by Bluestein's chirp.
class ExactDft {
 public:
  ExactDft(Index points, Index period);

  void operator()(std::span<Exact> line);

 private:
  void sum_directly(std::span<Exact> line);
  void convolve_with_chirp(std::span<Exact> line);
  void to_reversed_order(std::span<Exact> line) const;
  void from_reversed_order(std::span<Exact> line) const;

  bool is_short_;
  std::vector<Exact> roots_;
  std::vector<Exact> chirp_;
  std::vector<Exact> filter_;
  std::vector<Exact> work_;
};

/// Bins `first` + j N / `count` of the DFT of N points, for j below `count`, which divides N.
/// It costs one product a point, and one DFT of `count`.
template <class T>
std::vector<Exact> exact_bins(std::span<const std::complex<T>> signal, Index first, Index count);

}  // namespace bandwright::internal::testing
