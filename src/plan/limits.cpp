#include "plan/limits.h"

#include <bit>

#include "core/fail.h"

namespace bandwright::internal {

void check_points(const SpectralPass& pass, const TransformLimits& limits) {
  if (pass.points < limits.smallest || pass.points > limits.largest ||
      !std::has_single_bit(static_cast<unsigned>(pass.points))) {
    fail(ErrorCode::unsupported, "this device cannot transform {} points in {} precision in one pass",
         pass.points, name_of(pass.precision));
  }
  if (pass.load == SpectralPass::Load::spectra && pass.store == SpectralPass::Store::spectra) {
    fail(ErrorCode::unsupported, "a spectral pass must load or store samples");
  }
}

}  // namespace bandwright::internal
