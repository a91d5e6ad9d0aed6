#pragma once

#include <cstdint>
#include <memory>

#include "bandwright/view.h"

namespace bandwright {

namespace internal {
struct Deblur;
}

struct DeconvolutionOptions {
  enum class Method : std::uint8_t {
    /// From a flat start. Negative pixels count as 0, and the result is never negative. A PSF with negative
    /// taps gives way to the nearest that has none.
    richardson_lucy,
    /// The gain conj(H) / (|H|^2 + balance |L|^2), where H is the PSF's and L the Laplacian's.
    wiener,
  };

  Method method = Method::richardson_lucy;
  int iterations = 30;    ///< For Richardson-Lucy.
  double balance = 0.01;  ///< For Wiener. Higher is smoother.
};

/// Undoes a known blur, as an ImageFilter's operation. Immutable and cheap to copy.
class Deconvolution {
 public:
  /// Takes a copy of the point spread function, which is in host memory, and scales it to sum 1. It has two
  /// axes, or three for volumes, and is centred at index size / 2, rounded down.
  explicit Deconvolution(const View<const double>& psf, const DeconvolutionOptions& options = {});
  // Moving copies, so that no Deconvolution is ever empty.
  Deconvolution(const Deconvolution&) = default;
  Deconvolution& operator=(const Deconvolution&) = default;
  ~Deconvolution() = default;

 private:
  friend class ImageFilter;

  std::shared_ptr<const internal::Deblur> body_;
};

}  // namespace bandwright
