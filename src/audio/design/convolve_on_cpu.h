#pragma once

#include <span>

#include "bandwright/fir.h"

namespace bandwright::internal {

/// The full convolution, in double precision. A `filter` with one tap that is not zero bypasses the FFT.
Fir convolve_on_cpu(Fir filter, std::span<const double> input);

}  // namespace bandwright::internal
