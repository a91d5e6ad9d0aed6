#include "plan/limits.h"

#include <algorithm>
#include <bit>

#include "core/fail.h"
#include "core/host_memory.h"
#include "plan/factors.h"

namespace bandwright::internal {
namespace {

[[noreturn]] void refuse(int points, Precision precision) {
  fail(ErrorCode::unsupported, "this device cannot transform {} points in {} precision in one pass", points,
       name_of(precision));
}

}  // namespace

bool TransformLimits::fits_whole_line(Index points) const {
  // It takes whole squares of vectors, and its first stage has a radix that is a multiple of 4.
  const Index rows = std::max(4, lines_abreast);
  return points <= longest_whole_line && lines_abreast > 1 && points % (rows * lines_abreast) == 0;
}

bool TransformLimits::fits_image_line(Index points) const {
  return points <= longest_image_line &&
         (points <= longest_mixed_image_line || std::has_single_bit(static_cast<std::uint64_t>(points)));
}

void check_points(const SpectralPass& pass, const TransformLimits& limits) {
  if (pass.points < limits.smallest || pass.points > limits.largest ||
      !std::has_single_bit(static_cast<unsigned>(pass.points))) {
    refuse(pass.points, pass.precision);
  }
  if (pass.load == SpectralPass::Load::spectra && pass.store == SpectralPass::Store::spectra) {
    fail(ErrorCode::unsupported, "a spectral pass must load or store samples");
  }
}

void check_points(const ColumnPass& pass, const TransformLimits& limits) {
  check_points(SpectralPass{.precision = pass.precision, .points = pass.columns}, limits);
  if (pass.points < ColumnPass::kFewestPoints || pass.points > limits.longest_column ||
      !std::has_single_bit(static_cast<unsigned>(pass.points))) {
    refuse(pass.points, pass.precision);
  }
}

void check_points(const TransformPass& pass, const TransformLimits& limits) {
  const bool fits = pass.whole ? limits.fits_whole_line(pass.points)
                               : pass.points <= std::max(limits.longest_line, limits.longest_column);
  if (pass.points < 1 || !fits || !is_smooth(pass.points)) refuse(pass.points, pass.precision);
}

void check_points(const PlanePass& pass, const TransformLimits& limits) {
  if (pass.points < 1 || !limits.fits_image_line(pass.points) || !is_smooth(pass.points))
    refuse(pass.points, pass.precision);
}

void require_memory(std::string_view subject, Index bytes, const Limits& limits) {
  require_memory(subject, static_cast<double>(bytes), "the device", limits.memory_bytes);
}

void check_precision(Precision precision, const Limits& limits) {
  if (limits.transforms(precision).largest == 0) {
    fail(ErrorCode::unsupported,
         "this device cannot compute in {} precision; choose another precision or device",
         name_of(precision));
  }
}

}  // namespace bandwright::internal
