#pragma once

#include <cstddef>
#include <vector>

namespace bandwright {

/// The taps of one filter, which are its impulse response.
using Fir = std::vector<double>;

/// Adds `gain` times `filter` applied to `input`, `delay` frames later, to `output`.
struct FirPath {
  std::size_t input = 0;
  std::size_t output = 0;
  std::size_t filter = 0;  ///< An index into `FirMatrix::filters`.
  double gain = 1;
  std::size_t delay = 0;
};

/// A sparse inputs x outputs matrix of filters. An output that no path reaches is silent.
struct FirMatrix {
  std::size_t inputs = 0;
  std::size_t outputs = 0;
  std::vector<Fir> filters;
  std::vector<FirPath> paths;
};

}  // namespace bandwright
