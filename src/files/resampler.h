#pragma once

#include <span>
#include <vector>

#include "core/integers.h"

struct soxr;

namespace bandwright::internal {

/// One stream of interleaved frames through libsoxr. Frame 0 of the result is at the time of the input's.
class Resampler {
 public:
  /// The rates are in Hz. Throws if they are too far apart to be meant.
  Resampler(int from, int to, int channels);
  Resampler(const Resampler&) = delete;
  Resampler& operator=(const Resampler&) = delete;
  ~Resampler();

  /// Frames of input, on either side of a moment, beyond which none counts in the result at that moment.
  static Index reach(int from, int to);

  /// Returns the frames that are now complete, which lag the input. They last until the next call.
  std::span<const double> process(std::span<const double> samples);

 private:
  soxr* state_ = nullptr;
  std::size_t channels_;
  double ratio_;
  std::vector<double> output_;
};

/// Throws if a `Resampler` would refuse these rates.
void require_resamplable(int from, int to);

}  // namespace bandwright::internal
