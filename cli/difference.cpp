#include "difference.h"

#include <algorithm>
#include <cmath>

namespace bandwright::cli {
namespace {

Exact gap(Exact a, Exact b) { return a == b ? 0 : std::abs(a - b); }

Exact modulus(Exact real, Exact imaginary) {
  if (imaginary == 0) return real;
  // hypot is slow, and needed only where a square leaves the range.
  const Exact squared = real * real + imaginary * imaginary;
  return std::isnormal(squared) ? std::sqrt(squared) : std::hypot(real, imaginary);
}

Exact distance(const Exact* a, const Exact* b, int parts) {
  const bool a_is_nan = std::isunordered(a[0], a[parts - 1]);
  const bool b_is_nan = std::isunordered(b[0], b[parts - 1]);
  if (a_is_nan || b_is_nan) return a_is_nan == b_is_nan ? 0 : std::numeric_limits<Exact>::infinity();
  return parts == 1 ? gap(a[0], b[0]) : modulus(gap(a[0], b[0]), gap(a[1], b[1]));
}

}  // namespace

void Difference::add(std::span<const Exact> values, std::span<const Exact> reference, int parts) {
  // Locals stay in registers, which members that `values` could alias would not.
  Exact largest = largest_;
  Exact squares = 0;
  Exact reference_squares = 0;
  for (std::size_t i = 0; i < values.size(); i += parts) {
    const Exact error = distance(&values[i], &reference[i], parts);
    differing_ += error > tolerance_ ? 1 : 0;
    largest = std::max(largest, error);
    squares += error * error;
  }
  for (const Exact value : reference) {
    if (std::isfinite(value)) reference_squares += value * value;
  }
  count_ += std::ssize(values) / parts;
  largest_ = largest;
  squares_ += squares;
  reference_squares_ += reference_squares;
}

double Difference::mean_square() const { return count_ == 0 ? 0 : static_cast<double>(squares_ / count_); }

double Difference::root_mean_square() const {
  return count_ == 0 ? 0 : static_cast<double>(std::sqrt(squares_ / count_));
}

double Difference::relative() const {
  return squares_ == 0 ? 0 : static_cast<double>(std::sqrt(squares_ / reference_squares_));
}

}  // namespace bandwright::cli
