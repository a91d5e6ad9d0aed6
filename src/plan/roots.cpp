#include "plan/roots.h"

#include <cmath>
#include <numbers>

namespace bandwright::internal {

std::complex<double> root_of_unity(Index numerator, Index denominator) {
  // The nearest quarter turn is exact, and leaves at most an eighth of a turn for sin and cos.
  const Index quarters = 4 * wrap_around(numerator, denominator);
  const Index quadrant = (2 * quarters + denominator) / (2 * denominator);
  const auto angle = static_cast<double>(std::numbers::pi_v<long double> / 2 *
                                         static_cast<long double>(quarters - quadrant * denominator) /
                                         static_cast<long double>(denominator));
  const double cosine = std::cos(angle);
  const double sine = std::sin(angle);
  switch (quadrant % 4) {
    case 0: return {cosine, sine};
    case 1: return {-sine, cosine};
    case 2: return {-cosine, -sine};
    default: return {sine, -cosine};
  }
}

}  // namespace bandwright::internal
