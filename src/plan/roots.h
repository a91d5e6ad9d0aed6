#pragma once

#include <complex>

#include "core/integers.h"

namespace bandwright::internal {

/// exp(2 pi i numerator / denominator), to within about an ulp. The angle is reduced in integers.
std::complex<double> root_of_unity(Index numerator, Index denominator);

}  // namespace bandwright::internal
