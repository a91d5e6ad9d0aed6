#pragma once

#include <cstddef>
#include <vector>

#include "bandwright/fir.h"

namespace bandwright {

enum class CrossoverShape {
  kaiser,  ///< As steep as the taps allow, with a stop band 120 dB down.
  lr2,     ///< The magnitude of a Linkwitz-Riley filter of order 2, 4 or 8.
  lr4,
  lr8,
};

struct CrossoverOptions {
  double rate = 0;             ///< Frames a second.
  std::vector<double> splits;  ///< In Hz: rising, and below half the rate.
  std::size_t taps = 0;        ///< 0 gives 8192 up to 48 kHz, doubling with the rate.
  CrossoverShape shape = CrossoverShape::kaiser;
};

/// One linear-phase filter per way, lowest first. They sum to a delay of (taps - 1) / 2 frames,
/// rounded down: an even count of taps ends in a zero.
[[nodiscard]] std::vector<Fir> design_crossover(const CrossoverOptions& options);

}  // namespace bandwright
