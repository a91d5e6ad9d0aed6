#pragma once

#include <complex>
#include <vector>

#include "core/integers.h"

namespace bandwright::internal {

using Spectrum = std::vector<std::complex<double>>;

/// X[k] = sum over n of x[n] exp(-2 pi i n k / period), for k up to `period` / 2, of each real line x.
/// The period may be any positive number, and the lines of any lengths.
std::vector<Spectrum> long_dft(const std::vector<std::vector<double>>& lines, Index period);

}  // namespace bandwright::internal
