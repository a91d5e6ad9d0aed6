#pragma once

#include <complex>
#include <span>

#include "fft/fft_schedule.h"

namespace bandwright::internal {

/// Fills `table`, of `weights.size()` numbers.
void compute_weights(const Weights& weights, std::span<std::complex<double>> table);

}  // namespace bandwright::internal
