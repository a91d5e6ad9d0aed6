#include "fft/weights.h"

#include <algorithm>
#include <cmath>

#include "fft/host_fft.h"
#include "plan/roots.h"

namespace bandwright::internal {
namespace {

void compute_line(const Weights& weights, std::span<std::complex<double>> table) {
  // Angles are in quarter turns over the length. m^2 is reduced as it grows, and so never overflows.
  const Index turn = 4 * weights.length;
  Index square = 0;
  const auto length = static_cast<long double>(weights.length);
  const long double scale = weights.orthonormal ? std::sqrt(1 / (2 * length)) : 1;
  for (Index m = 0; m < weights.length; square = (square + 2 * m++ + 1) % turn) {
    const Index angle = (weights.chirp ? 2 * square : 0) + (weights.cosine ? m : 0);
    const std::complex<double> root = root_of_unity(weights.conjugated ? angle : -angle, turn);
    table[m] = {static_cast<double>(root.real() * scale), static_cast<double>(root.imag() * scale)};
  }
  table[0] = weights.orthonormal ? static_cast<double>(std::sqrt(1 / (4 * length))) : weights.first;
}

}  // namespace

void compute_weights(const Weights& weights, std::span<std::complex<double>> table) {
  if (weights.kind == Weights::Kind::line) {
    compute_line(weights, table);
    return;
  }
  // The conjugate chirp at lags of either sign, with the 1 / N of the transform back.
  std::ranges::fill(table, 0);
  compute_line({.length = weights.length, .chirp = true, .conjugated = true}, table);
  std::ranges::copy(table.subspan(1, weights.length - 1), table.rbegin());
  HostFft(weights.padded, FftNorm::forward).transform(table);
}

}  // namespace bandwright::internal
