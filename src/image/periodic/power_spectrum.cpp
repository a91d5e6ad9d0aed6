#include "image/periodic/power_spectrum.h"

#include <array>
#include <cmath>
#include <complex>
#include <numbers>
#include <numeric>

namespace bandwright::internal {
namespace {

using Complex = std::complex<double>;

// A Hann window in the picture is (-1/4, 1/2, -1/4) across neighbouring bins. It leaves 3/8 of a noise's
// power.
constexpr double kNoiseThroughHann = 0.375;

Complex hann(Index length, Complex before, Complex own, Complex after) {
  if (!PowerSpectrum::resolves(length)) return own;
  return (0.5 * own - 0.25 * (before + after)) * (1 / std::sqrt(kNoiseThroughHann));
}

/// The share of a wave's power that `hann` leaves in the bin `offset` away.
double hann_response(Index length, double offset) {
  if (!PowerSpectrum::resolves(length)) return 1;
  const double angle = std::numbers::pi * offset;
  const double amplitude = offset == 0 ? 0.5 : 0.5 * std::sin(angle) / angle / (1 - offset * offset);
  return amplitude * amplitude / kNoiseThroughHann;
}

template <class Real>
struct HalfSpectrum {
  const Real* bins;
  Index height;
  Index width;

  [[nodiscard]] Complex stored(Index row, Index column) const {
    const Real* const bin = bins + 2 * (row * (width / 2 + 1) + column);
    return {bin[0], bin[1]};
  }

  [[nodiscard]] Complex at(Index row, Index column) const {
    if (column >= 0 && column <= width / 2) return stored(row, column);
    return std::conj(stored(wrap_around(-row, height), wrap_around(-column, width)));
  }

  [[nodiscard]] std::vector<Complex> windowed_row(Index any_row) const {
    const Index row = wrap_around(any_row, height);
    std::vector<Complex> line(width / 2 + 1);
    for (Index column = 0; column <= width / 2; ++column)
      line[column] = hann(width, at(row, column - 1), stored(row, column), at(row, column + 1));
    return line;
  }
};

}  // namespace

Index PowerGrid::index_of(Index row, Index column) const {
  if (column < 0 || column >= width_) column = wrap_around(column, width_);
  if (column > width_ / 2) {
    row = -row;
    column = width_ - column;
  }
  if (row < 0 || row >= height_) row = wrap_around(row, height_);
  return row * (width_ / 2 + 1) + column;
}

double PowerGrid::nearest(Spot place) const { return at(std::lround(place.y), std::lround(place.x)); }

template <class Real>
void PowerSpectrum::add(std::span<const Real> halves, double unit) {
  if (unit > unit_) {
    const auto shrink = static_cast<float>(std::pow(unit_ / unit, 2));
    for (PowerGrid* grid : {&plain_, &windowed_}) {
      for (float& power : grid->half()) power *= shrink;
    }
    unit_ = unit;
  }
  const Index columns = width_ / 2 + 1;
  const double scale = unit > 0 ? std::pow(unit / unit_ / static_cast<double>(height_ * width_), 2) : 0;
  for (Index first = 0; first < std::ssize(halves); first += 2 * height_ * columns, ++pictures_) {
    const HalfSpectrum<Real> half{&halves[first], height_, width_};
    std::array rows{std::vector<Complex>{}, half.windowed_row(-1), half.windowed_row(0)};
    for (Index row = 0; row < height_; ++row) {
      rows = {std::move(rows[1]), std::move(rows[2]), half.windowed_row(row + 1)};
      const auto power = [&](Complex bin) {
        return static_cast<float>(scale * (bin.real() * bin.real() + bin.imag() * bin.imag()));
      };
      for (Index column = 0; column < columns; ++column) {
        plain_.half()[row * columns + column] += power(half.stored(row, column));
        windowed_.half()[row * columns + column] +=
            power(hann(height_, rows[0][column], rows[1][column], rows[2][column]));
      }
    }
  }
}

double PowerSpectrum::wave_power(Spot place) const {
  return windowed_.nearest(place) / hann_response(width_, std::remainder(place.x, 1)) /
         hann_response(height_, std::remainder(place.y, 1));
}

double PowerSpectrum::amplitude(double power) const {
  return 2 * unit_ * std::sqrt(power / static_cast<double>(pictures_));
}

double PowerSpectrum::total_power() const {
  const std::span<const float> bins = plain_.half();
  return std::accumulate(bins.begin() + 1, bins.end(), 0.0);
}

double PowerSpectrum::least_background() const {
  return 4e-11 * total_power() + 4e-15 * plain_.at(0, 0) + 1e-37;
}

template void PowerSpectrum::add(std::span<const float>, double);
template void PowerSpectrum::add(std::span<const double>, double);

}  // namespace bandwright::internal
