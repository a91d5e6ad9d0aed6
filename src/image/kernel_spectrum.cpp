#include "image/kernel_spectrum.h"

#include <algorithm>
#include <complex>
#include <vector>

#include "fft/host_fft.h"

namespace bandwright::internal {
namespace {

using Line = std::vector<std::complex<double>>;

/// For each row of taps, its first frequencies. Taps beyond the period wrap around, as the picture does.
std::vector<Line> row_spectra(const Taps& taps, const Side& side, Index frequencies) {
  const HostFft fft(side.period());
  std::vector<Line> spectra;
  Line line(side.period());
  for (Index row = 0; row < taps.height; ++row) {
    std::ranges::fill(line, 0);
    for (Index column = 0; column < taps.width; ++column)
      line[wrap_around(column - taps.centre_column, side.period())] += taps.values[row * taps.width + column];
    fft.transform(line);
    spectra.emplace_back(line.begin(), line.begin() + frequencies);
  }
  return spectra;
}

template <class Real>
void fill_table(const KernelSpectrum& spectrum, Real* table) {
  const auto& [down, across] = spectrum.sides;
  const bool is_cosine = across.extension == Extension::cosine;
  const Index columns = across.length / 2 + 1;
  const std::vector<Line> rows = row_spectra(spectrum.taps, across, is_cosine ? across.length : columns);
  const Index strip = spectrum.strip_columns;
  const auto place_of = [&](Index column) { return column / strip * strip * down.length + column % strip; };

  std::fill_n(table, spectrum.reals(), Real{0});
  const HostFft fft(down.period());
  Line line(down.period());
  for (Index column = 0; column < columns; ++column) {
    // An even kernel's spectrum is real, so a column and its mirror image share one transform.
    const Index mirror = (across.length - column) % across.length;
    std::ranges::fill(line, 0);
    for (Index row = 0; row < spectrum.taps.height; ++row) {
      line[wrap_around(row - spectrum.taps.centre_row, down.period())] +=
          is_cosine ? std::complex(rows[row][column].real(), rows[row][mirror].real()) : rows[row][column];
    }
    fft.transform(line);
    if (column == 0 && spectrum.keeps_mean) line[0] = {1, is_cosine ? 1.0 : 0.0};

    const Index step = spectrum.is_unfolded ? strip : 2 * strip;
    Real* const first = table + (spectrum.is_unfolded ? place_of(column) : 2 * place_of(column));
    Real* const second = spectrum.is_unfolded ? table + place_of(mirror) : first + 1;
    for (Index row = 0; row < down.length; ++row) {
      second[row * step] = static_cast<Real>(line[row].imag());
      first[row * step] = static_cast<Real>(line[row].real());
    }
  }
}

}  // namespace

Index KernelSpectrum::reals() const {
  const Index length = sides.across.length;
  return sides.down.length *
         (is_unfolded ? round_up(length, strip_columns) : 2 * round_up(length / 2 + 1, strip_columns));
}

void KernelSpectrum::compute(Precision precision, std::byte* table) const {
  if (precision == Precision::float32) {
    fill_table(*this, reinterpret_cast<float*>(table));
  } else {
    fill_table(*this, reinterpret_cast<double*>(table));
  }
}

}  // namespace bandwright::internal
