#pragma once

#include <span>
#include <vector>

#include "bandwright/fir.h"
#include "core/integers.h"

namespace bandwright::internal {

/// The first `frames` frames of each of the matrix's outputs, in double precision: for filter design.
/// `input` holds its inputs one after another, all of one length, and the result is laid out alike.
std::vector<double> convolve_on_cpu(const FirMatrix& matrix, std::span<const double> input, Index frames);

}  // namespace bandwright::internal
