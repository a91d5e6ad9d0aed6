// Signs that a point spread function was not prepared as deconvolution needs.
#pragma once

#include <string>
#include <vector>

#include "bandwright/deconvolution.h"
#include "kernel_file.h"

namespace bandwright::cli {

/// Warnings on negative values, a background, and light that lies off centre. The PSF's sum may not be 0.
std::vector<std::string> doubts_about(const KernelFile& psf, DeconvolutionOptions::Method method);

}  // namespace bandwright::cli
