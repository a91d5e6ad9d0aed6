// The mean power at each frequency of a file's planes and colours, with and without a window.
//
// Without one, the bins are those that a mask multiplies, and a frequency between them leaks along its row
// and column. Under a Hann window that leak is gone, as is the cross that the picture's own edges draw.
#pragma once

#include <span>
#include <vector>

#include "core/integers.h"

namespace bandwright::internal {

/// A place in the spectrum, in bins from frequency 0.
struct Spot {
  double x = 0;
  double y = 0;
};

/// A number for every bin, the same at f and -f.
class PowerGrid {
 public:
  PowerGrid(Index height, Index width) : height_(height), width_(width), half_(height * (width / 2 + 1)) {}

  /// Of any bin, however far outside the half that is stored.
  [[nodiscard]] Index index_of(Index row, Index column) const;
  [[nodiscard]] double at(Index row, Index column) const { return half_[index_of(row, column)]; }
  [[nodiscard]] double nearest(Spot place) const;
  [[nodiscard]] std::span<float> half() { return half_; }
  [[nodiscard]] std::span<const float> half() const { return half_; }

 private:
  Index height_;
  Index width_;
  std::vector<float> half_;
};

class PowerSpectrum {
 public:
  PowerSpectrum(Index height, Index width)
      : height_(height), width_(width), plain_(height, width), windowed_(height, width) {}

  /// Takes in the half spectra of one or more pictures, as an unscaled real FFT leaves them: real and
  /// imaginary parts alternate. The pixels were divided by `unit`.
  template <class Real>
  void add(std::span<const Real> halves, double unit);

  [[nodiscard]] Index height() const { return height_; }
  [[nodiscard]] Index width() const { return width_; }
  /// White noise has the same power in both.
  [[nodiscard]] const PowerGrid& plain() const { return plain_; }
  [[nodiscard]] const PowerGrid& windowed() const { return windowed_; }

  /// Too short a side gets no window, and nothing can be said of a peak's shape along it.
  static bool resolves(Index length) { return length >= 12; }

  /// The plain power that the wave which peaks at `place` would have, were it on a bin.
  [[nodiscard]] double wave_power(Spot place) const;
  /// In the file's units, of a wave with that power.
  [[nodiscard]] double amplitude(double power) const;
  /// Of the half spectrum, without frequency 0.
  [[nodiscard]] double total_power() const;
  /// The lowest power that counts as a background, so that neither rounding nor a negligible wave stands out.
  [[nodiscard]] double least_background() const;

 private:
  Index height_;
  Index width_;
  PowerGrid plain_;
  PowerGrid windowed_;
  Index pictures_ = 0;
  double unit_ = 0;  ///< The largest so far. Powers are in its square, so that floats can hold them.
};

}  // namespace bandwright::internal
