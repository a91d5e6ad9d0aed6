// A deconvolution as plain data.
#pragma once

#include <vector>

#include "bandwright/deconvolution.h"
#include "image/taps.h"

namespace bandwright::internal {

inline constexpr int kMostIterations = 100000;

struct Deblur {
  Taps psf;  ///< Of sum 1, and for Richardson-Lucy not negative.
  bool is_for_volumes = false;
  DeconvolutionOptions options;
};

/// Throws on a PSF or an option that makes no sense.
Deblur deconvolution_of(const std::vector<Index>& psf_shape, std::vector<double> psf,
                        const DeconvolutionOptions& options);

}  // namespace bandwright::internal
