// A job that is not linear all the way: matrices of filters, with limiters and dither between them.
#pragma once

#include <vector>

#include "bandwright/fir.h"
#include "plan/shaper.h"

namespace bandwright::internal {

struct Link {
  FirMatrix matrix;
  std::vector<Shaper> shapers;  ///< Applied to the matrix's outputs, in order.
};

/// Never empty. Each link has as many inputs as the one before it has outputs.
using Chain = std::vector<Link>;

}  // namespace bandwright::internal
