// The transform that `check` trusts: textbook algorithms, which share no code or table with the engine.
#pragma once

#include <complex>
#include <cstddef>
#include <span>

namespace bandwright::cli {

/// Replaces each run of `length` values by X[k] = sum of x[n] exp(-2 pi i k n / length), on one thread.
/// `Real` is `double` or `long double`.
template <class Real>
void reference_dft(std::span<std::complex<Real>> lines, std::size_t length);

/// How many complex numbers of its own it needs for that, small tables aside.
std::size_t reference_dft_scratch(std::size_t length);

}  // namespace bandwright::cli
