// How far values lie from their reference.
#pragma once

#include <limits>
#include <span>

#include "core/integers.h"

namespace bandwright::cli {

/// Holds every number of every file exactly, and the square of any double.
using Exact = long double;
static_assert(std::numeric_limits<Exact>::digits >= 64, "64-bit integers are compared exactly");

/// NaN equals NaN and an infinity equals itself; either is infinitely far from anything else. Complex
/// numbers differ by the modulus of their difference, and are NaN if either part is.
class Difference {
 public:
  Difference() = default;
  explicit Difference(double tolerance) : tolerance_(tolerance) {}

  /// Both have the same size. With `parts` of 2, real and imaginary parts alternate.
  void add(std::span<const Exact> values, std::span<const Exact> reference, int parts);

  [[nodiscard]] internal::Index count() const { return count_; }
  /// Of values that differ by more than the tolerance.
  [[nodiscard]] internal::Index differing() const { return differing_; }
  [[nodiscard]] double largest() const { return static_cast<double>(largest_); }
  [[nodiscard]] double mean_square() const;
  [[nodiscard]] double root_mean_square() const;
  /// The norm of the difference over that of the reference's finite values. 0 where there is no difference.
  [[nodiscard]] double relative() const;

 private:
  Exact tolerance_ = 0;
  internal::Index count_ = 0;
  internal::Index differing_ = 0;
  Exact largest_ = 0;
  Exact squares_ = 0;
  Exact reference_squares_ = 0;
};

}  // namespace bandwright::cli
