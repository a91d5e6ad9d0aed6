// Signs that a point spread function was not prepared as deconvolution needs.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bandwright/deconvolution.h"
#include "core/integers.h"

namespace bandwright::internal {

/// Warnings on negative values, a background, and light that lies off centre. The PSF's sum may not be 0.
std::vector<std::string> doubts_about(std::string_view name, const std::vector<Index>& shape,
                                      const std::vector<double>& values, DeconvolutionOptions::Method method);

}  // namespace bandwright::internal
