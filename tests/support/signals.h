// Random signals and filters, and the direct convolution in long double that results are held to.
#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "bandwright/fir.h"
#include "bandwright/precision.h"
#include "core/integers.h"

namespace bandwright::internal::testing {

/// Channels, each in one piece.
struct Signal {
  Index channels = 0;
  Index frames = 0;
  std::vector<double> samples = std::vector<double>(channels * frames);

  double& at(Index channel, Index frame) { return samples[channel * frames + frame]; }
  [[nodiscard]] double at(Index channel, Index frame) const { return samples[channel * frames + frame]; }
  bool operator==(const Signal&) const = default;
};

/// Uniform in (-1, 1), and exact in that precision.
Signal noise(Index channels, Index frames, Precision precision, unsigned seed = 1);

/// Noise of about unit energy.
Fir random_filter(Index taps, unsigned seed);

/// All but some 40 taps, the first and last among them, are zero: quick to check at every frame.
Fir sparse_filter(Index taps, unsigned seed);

/// Checks each output's relative L2 error against 6e-7 in single precision and 2e-15 in double. It is
/// relative to the inputs' norms times the filters' RMS gains, which are at most their largest. Long dense
/// filters are checked at the first and last frames and at thousands between; others at every frame.
::testing::AssertionResult is_convolution(const Signal& output, const FirMatrix& matrix, const Signal& input,
                                          Precision precision);

}  // namespace bandwright::internal::testing
