#pragma once

#include <complex>
#include <span>

#include "bandwright/fft.h"

namespace bandwright::internal {

/// One forward transform in place, in double precision on the calling thread: for tables and filter design.
void transform_on_host(std::span<std::complex<double>> points, FftNorm norm = FftNorm::backward);

}  // namespace bandwright::internal
