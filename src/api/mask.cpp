#include "bandwright/mask.h"

#include <utility>

#include "api/guarded.h"
#include "api/host_array.h"
#include "image/gains.h"

namespace bandwright {

using internal::Band;

Mask::Mask() : Mask(internal::Gains{}) {}

Mask::Mask(internal::Gains gains) : body_(std::make_shared<const internal::Gains>(std::move(gains))) {}

Mask Mask::lowpass(double cutoff, const MaskOptions& options) {
  return Mask(internal::band_gains({.kind = Band::Kind::lowpass, .cutoff = cutoff, .options = options}));
}

Mask Mask::highpass(double cutoff, const MaskOptions& options) {
  return Mask(internal::band_gains({.kind = Band::Kind::highpass, .cutoff = cutoff, .options = options}));
}

Mask Mask::bandpass(double first, double second, const MaskOptions& options) {
  return Mask(internal::band_gains({Band::Kind::bandpass, first, second, options}));
}

Mask Mask::bandstop(double first, double second, const MaskOptions& options) {
  return Mask(internal::band_gains({Band::Kind::bandstop, first, second, options}));
}

Mask Mask::blur(double sigma) { return Mask(internal::blur_gains(sigma)); }

Mask Mask::kernel(const View<const double>& taps) {
  return internal::guarded([&] {
    internal::HostArray copy = internal::copy_of(taps, "a kernel");
    return Mask(internal::kernel_gains(copy.shape, std::move(copy.values)));
  });
}

Mask Mask::notch(double fx, double fy, double radius) {
  return Mask(internal::notch_gains({.fx = fx, .fy = fy, .radius = radius}));
}

Mask Mask::gains(const View<const double>& gains) {
  return internal::guarded([&] {
    internal::HostArray copy = internal::copy_of(gains, "a mask's gains");
    if (copy.shape.size() != 2)
      internal::fail(ErrorCode::invalid_argument, "a mask's gains must have two axes, not {}",
                     copy.shape.size());
    return Mask(internal::drawn_gains({copy.shape[0], copy.shape[1], std::move(copy.values)}));
  });
}

Mask Mask::operator*(const Mask& other) const {
  return internal::guarded([&] { return Mask(*body_ * *other.body_); });
}

}  // namespace bandwright
