#include "image/stored_gains.h"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>
#include <optional>
#include <vector>

#include "fft/host_fft.h"

namespace bandwright::internal {
namespace {

using Line = std::vector<std::complex<double>>;

/// With the cosine extension a kernel is even and its spectrum real, so a column carries its mirror image in
/// its imaginary parts.
Index mirror_of(Index column, const GridSide& across) { return (across.length - column) % across.length; }

/// A kernel's gains, a column at a time. Taps beyond a period wrap around, as the picture does.
class KernelColumns {
 public:
  KernelColumns(const Taps& taps, const Sides& sides)
      : taps_(taps),
        sides_(sides),
        fft_(sides.deep.period(), sides.down.period()),
        periods_(sides.deep.period() * sides.down.period()) {
    const GridSide& across = sides.across;
    const HostFft fft(across.period());
    Line line(across.period());
    for (Index row = 0; row < taps.depth * taps.height; ++row) {
      std::ranges::fill(line, 0);
      for (Index column = 0; column < taps.width; ++column)
        line[wrap_around(column - taps.centre_column, across.period())] +=
            taps.values[row * taps.width + column];
      fft.transform(line);
      rows_.emplace_back(line.begin(),
                         line.begin() + (sides.is_cosine() ? across.length : across.length / 2 + 1));
    }
  }

  void compute(Index column, Line& gains) {
    const auto& [down, across, deep] = sides_;
    std::ranges::fill(periods_, 0);
    for (Index row = 0; row < std::ssize(rows_); ++row) {
      const Index z = wrap_around(row / taps_.height - taps_.centre_plane, deep.period());
      const Index y = wrap_around(row % taps_.height - taps_.centre_row, down.period());
      const Line& spectrum = rows_[row];
      periods_[z * down.period() + y] +=
          sides_.is_cosine()
              ? std::complex(spectrum[column].real(), spectrum[mirror_of(column, across)].real())
              : spectrum[column];
    }
    fft_.transform(periods_);
    for (Index plane = 0; plane < deep.length; ++plane)
      std::copy_n(&periods_[plane * down.period()], down.length, &gains[plane * down.length]);
  }

 private:
  const Taps& taps_;
  const Sides& sides_;
  std::vector<Line> rows_;  // The first frequencies of each row of taps.
  HostFft fft_;
  Line periods_;
};

/// The gain of the taps -1, 2, -1.
double laplacian(const GridSide& side, Index bin) {
  return 4 * std::pow(std::sin(std::numbers::pi * static_cast<double>(side.frequency_of(bin)) /
                               static_cast<double>(side.period())),
                      2);
}

class Inverter {
 public:
  Inverter(const Inversion& inversion, const Sides& sides) : inversion_(inversion), sides_(sides) {
    for (Index row = 0; row < sides.rows(); ++row)
      laplacians_.push_back(laplacian(sides.deep, row / sides.down.length) +
                            laplacian(sides.down, row % sides.down.length));
  }

  void invert(Index column, Line& gains) const {
    const double own = laplacian(sides_.across, column);
    const double mirrored = laplacian(sides_.across, mirror_of(column, sides_.across));
    for (Index row = 0; row < std::ssize(gains); ++row) {
      std::complex<double>& gain = gains[row];
      gain = sides_.is_cosine() ? std::complex(inverse(gain.real(), own + laplacians_[row]).real(),
                                               inverse(gain.imag(), mirrored + laplacians_[row]).real())
                                : inverse(gain, own + laplacians_[row]);
    }
  }

 private:
  [[nodiscard]] std::complex<double> inverse(std::complex<double> gain, double roughness) const {
    const double power = gain.real() * gain.real() + gain.imag() * gain.imag();
    return (inversion_.blurs_again ? power : std::conj(gain)) /
           (power + inversion_.balance * roughness * roughness);
  }

  Inversion inversion_;
  const Sides& sides_;
  std::vector<double> laplacians_;  // By row.
};

template <class Real>
void store_column(const StoredGains& stored, Index column, const Line& gains, Real* table) {
  const Index strip = stored.strip_columns;
  const auto place_of = [&](Index each) { return each / strip * strip * std::ssize(gains) + each % strip; };
  const Index step = stored.is_unfolded ? strip : 2 * strip;
  Real* const first = table + (stored.is_unfolded ? place_of(column) : 2 * place_of(column));
  Real* const second =
      stored.is_unfolded ? table + place_of(mirror_of(column, stored.sides.across)) : first + 1;
  for (Index row = 0; row < std::ssize(gains); ++row) {
    second[row * step] = static_cast<Real>(gains[row].imag());
    first[row * step] = static_cast<Real>(gains[row].real());
  }
}

template <class Real>
void fill_table(const StoredGains& stored, Real* table) {
  const Gains& gains = stored.gains;
  const Sides& sides = stored.sides;
  const Index columns = sides.across.length / 2 + 1;
  std::optional<KernelColumns> kernel;
  if (gains.kernel) kernel.emplace(*gains.kernel, sides);
  std::optional<Inverter> inverter;
  if (gains.inversion) inverter.emplace(*gains.inversion, sides);
  std::vector<double> grid;
  if (gains.needs_own_grid())
    grid = grid_gains(gains.notches, gains.drawn, sides.down.length, sides.across.length);

  std::fill_n(table, stored.reals(), Real{0});
  Line line(sides.rows());
  for (Index column = 0; column < columns; ++column) {
    if (kernel) {
      kernel->compute(column, line);
    } else {
      std::ranges::fill(line, 1);
    }
    if (inverter) inverter->invert(column, line);
    if (!grid.empty()) {
      for (Index row = 0; row < sides.rows(); ++row)
        line[row] *= grid[row % sides.down.length * columns + column];
    }
    if (column == 0 && stored.keeps_mean) line[0] = {1, sides.is_cosine() ? 1.0 : 0.0};
    store_column(stored, column, line, table);
  }
}

}  // namespace

Index StoredGains::reals() const {
  const Index length = sides.across.length;
  return sides.rows() *
         (is_unfolded ? round_up(length, strip_columns) : 2 * round_up(length / 2 + 1, strip_columns));
}

void StoredGains::compute(Precision precision, std::byte* table) const {
  if (precision == Precision::float32) {
    fill_table(*this, reinterpret_cast<float*>(table));
  } else {
    fill_table(*this, reinterpret_cast<double*>(table));
  }
}

}  // namespace bandwright::internal
