#include "plan/limits.h"

#include <algorithm>
#include <bit>

#include "core/fail.h"
#include "plan/factors.h"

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

void check_points(const TransformPass& pass, const TransformLimits& limits) {
  if (pass.points < 1 || pass.points > std::max(limits.longest_line, limits.longest_column) ||
      !is_smooth(pass.points)) {
    fail(ErrorCode::unsupported, "this device cannot transform {} points in {} precision in one pass",
         pass.points, name_of(pass.precision));
  }
}

void check_precision(Precision precision, const Limits& limits) {
  if (limits.transforms(precision).largest == 0) {
    fail(ErrorCode::unsupported,
         "this device cannot compute in {} precision; choose another precision or device",
         name_of(precision));
  }
}

}  // namespace bandwright::internal
