// The DFT as a chirp-z transform. As 2 n k = n^2 + k^2 - (k - n)^2, with c[n] = exp(-i pi n^2 / period)
//
//     X[k] = c[k] sum over n of (x[n] c[n]) conj(c[k - n])
//
// which is a complex convolution, and so four real ones for the convolver.
#include "audio/design/long_dft.h"

#include <algorithm>
#include <numbers>

#include "audio/convolve_on_cpu.h"

namespace bandwright::internal {
namespace {

Spectrum make_chirp(Index count, Index period) {
  Spectrum chirp(count);
  for (Index n = 0; n < count; ++n) {
    // Reduced in integers, since an angle of n^2 / period turns would lose its low bits.
    const auto half_turns = static_cast<double>(n * n % (2 * period)) / static_cast<double>(period);
    chirp[n] = std::polar(1.0, -std::numbers::pi * half_turns);
  }
  return chirp;
}

/// Convolves each pair of real and imaginary lines with conj(c[m]), for m from 1 - `length` to `bins` - 1.
FirMatrix chirp_matrix(const Spectrum& chirp, std::size_t pairs, Index length, Index bins) {
  FirMatrix matrix{.inputs = 2 * pairs, .outputs = 2 * pairs, .filters = std::vector<Fir>(2)};
  for (Index m = 1 - length; m < bins; ++m) {
    matrix.filters[0].push_back(chirp[std::abs(m)].real());
    matrix.filters[1].push_back(-chirp[std::abs(m)].imag());
  }
  for (std::size_t real = 0; real < 2 * pairs; real += 2) {
    const std::size_t imaginary = real + 1;
    matrix.paths.push_back({.input = real, .output = real, .filter = 0});
    matrix.paths.push_back({.input = imaginary, .output = real, .filter = 1, .gain = -1});
    matrix.paths.push_back({.input = real, .output = imaginary, .filter = 1});
    matrix.paths.push_back({.input = imaginary, .output = imaginary, .filter = 0});
  }
  return matrix;
}

}  // namespace

std::vector<Spectrum> long_dft(const std::vector<std::vector<double>>& lines, Index period) {
  if (lines.empty()) return {};
  const Index bins = period / 2 + 1;
  Index length = 1;
  for (const auto& line : lines) length = std::clamp(std::ssize(line), length, period);
  const Spectrum chirp = make_chirp(std::max(length, bins), period);

  // Samples a period apart meet the same exponentials, so a longer line folds onto itself.
  std::vector<double> input(2 * lines.size() * length);
  for (std::size_t line = 0; line < lines.size(); ++line) {
    for (Index n = 0; n < std::ssize(lines[line]); ++n) {
      const Index folded = n % period;
      input[2 * line * length + folded] += lines[line][n] * chirp[folded].real();
      input[(2 * line + 1) * length + folded] += lines[line][n] * chirp[folded].imag();
    }
  }

  const Index frames = length - 1 + bins;
  const auto output = convolve_on_cpu(chirp_matrix(chirp, lines.size(), length, bins), input, frames);

  std::vector<Spectrum> spectra(lines.size(), Spectrum(bins));
  for (std::size_t line = 0; line < lines.size(); ++line) {
    const double* real = &output[2 * line * frames + length - 1];
    const double* imaginary = real + frames;
    for (Index k = 0; k < bins; ++k) spectra[line][k] = chirp[k] * std::complex(real[k], imaginary[k]);
  }
  return spectra;
}

}  // namespace bandwright::internal
