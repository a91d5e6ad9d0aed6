// A FirMatrix, checked and sorted by how each output is best computed.
#pragma once

#include <span>
#include <vector>

#include "bandwright/fir.h"
#include "core/integers.h"

namespace bandwright::internal {

/// The most that a path's delay and taps may come to.
constexpr Index kLongestResponse = Index{1} << 28;

/// A FirPath without the zeros at the ends of its filter: the leading ones count as delay.
struct Path {
  int input = 0;
  int output = 0;
  std::span<const double> taps;  ///< In the matrix, and never empty.
  double gain = 1;
  Index delay = 0;

  [[nodiscard]] Index reach() const { return delay + std::ssize(taps); }
};

struct SortedPaths {
  std::vector<Path> spectral;
  /// Outputs that are silent or have only gains and delays. They bypass the FFT, and so are exact.
  std::vector<int> direct_outputs;
  std::vector<Path> direct;
};

/// Throws if the matrix makes no sense. Paths that can only add silence are left out.
SortedPaths sort_paths(const FirMatrix& matrix);

/// How many frames longer the full result is than the input. The matrix is one that `sort_paths` accepts.
Index tail_of(const FirMatrix& matrix);

/// Every channel through every way, with the outputs ordered by way and then channel.
FirMatrix fan_out(std::vector<Fir> ways, std::size_t channels);

}  // namespace bandwright::internal
