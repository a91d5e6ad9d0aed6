#pragma once

#include <complex>
#include <memory>
#include <span>

#include "fft/fft_program.h"

namespace bandwright::internal {

/// A forward transform in place, in double precision on the calling thread: for tables and filter design.
class HostFft {
 public:
  explicit HostFft(Index length, FftNorm norm = FftNorm::backward);
  /// Along both axes of rows that follow one another.
  HostFft(Index rows, Index length, FftNorm norm = FftNorm::backward);

  /// Of all the points.
  void transform(std::span<std::complex<double>> points) const;

 private:
  std::shared_ptr<Device> device_;
  FftProgram program_;
};

}  // namespace bandwright::internal
