// What a transform should give, and how close it must come.
#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "fft/exact_dft.h"
#include "fft/problem.h"

namespace bandwright::internal::testing {

Index product_of(const std::vector<Index>& lengths);

/// In C order. A real array has zeros for its imaginary parts.
struct Array {
  std::vector<Index> lengths;
  std::vector<Exact> values = std::vector<Exact>(product_of(lengths));

  /// How far apart in `values` the neighbours along an axis are.
  [[nodiscard]] Index stride(int axis) const;
  /// The position along an axis of `values[element]`.
  [[nodiscard]] Index position(Index element, int axis) const {
    return element / stride(axis) % lengths[axis];
  }
};

/// As NumPy and SciPy define it.
Array exact_transform(const FftShape& shape, bool inverse, Array array);

/// Of the relative L2 error, for n points in all the transformed axes and the unit roundoff u:
/// 1.2 u sqrt(log2 n) and at least 2u, or 2.5 u sqrt(log2 n) if n has a prime factor above 13.
double error_bound(const FftShape& shape);

bool has_no_factor_above(Index largest, Index length);

/// The relative L2 error of all the values added.
class PooledError {
 public:
  void add(Exact actual, Exact expected);
  void add(const Array& actual, const Array& expected);

  [[nodiscard]] ::testing::AssertionResult is_within(double bound) const;

 private:
  long double error_energy_ = 0;
  long double energy_ = 0;
};

}  // namespace bandwright::internal::testing
