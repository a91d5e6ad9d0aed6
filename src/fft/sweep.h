// Plans the transform along one axis.
//
// With passes of L0, L1, ... points, the first reads the input as L0 rows, and stores each column's spectrum
// in one piece, with the digits of the column's number reversed. Each later pass then joins Li spectra that
// lie one after another, in place, by decimation in time. So the last leaves natural order, and none is spent
// on transposing.
//
// A length with a large prime factor is a convolution with a chirp (Bluestein): those passes, of which the
// last also filters, and then their mirror images.
#pragma once

#include <vector>

#include "fft/fft_schedule.h"

namespace bandwright::internal {

enum class AxisKind : std::uint8_t { complex, to_half_spectrum, from_half_spectrum, dct2, dct3 };

struct AxisJob {
  Precision precision = Precision::float32;
  AxisKind kind = AxisKind::complex;
  bool inverse = false;      ///< For `complex`.
  bool orthonormal = false;  ///< For a DCT: whether its weights also scale it to be so.
  double scale = 1;
  int axis = 0;
  std::vector<Index> lengths;  ///< Along `axis`, of the whole signal and not of a half spectrum.
  Place source = Place::input;
  Place target = Place::output;
  ArrayLayout from;
  ArrayLayout to;
  bool in_place = false;
};

struct PlannedSweep {
  Sweep sweep;
  Index work_points = 0;
};

PlannedSweep plan_sweep(const AxisJob& job, const Limits& limits);

}  // namespace bandwright::internal
