#include "bandwright/mask.h"

#include <utility>

#include "api/guarded.h"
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
  if (taps.shape().size() != 2 || taps.location() != Location::host || taps.data() == nullptr)
    internal::fail(ErrorCode::invalid_argument, "a kernel must be an array of two axes, in host memory");
  return internal::guarded([&] {
    const auto height = static_cast<internal::Index>(taps.shape()[0]);
    const auto width = static_cast<internal::Index>(taps.shape()[1]);
    std::vector<double> values;
    for (internal::Index row = 0; row < height; ++row) {
      for (internal::Index column = 0; column < width; ++column)
        values.push_back(taps.data()[row * taps.strides()[0] + column * taps.strides()[1]]);
    }
    return Mask(internal::kernel_gains(height, width, std::move(values)));
  });
}

Mask Mask::operator*(const Mask& other) const {
  return internal::guarded([&] { return Mask(*body_ * *other.body_); });
}

}  // namespace bandwright
