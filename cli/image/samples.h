// An Image's bytes as numbers.
#pragma once

#include <span>
#include <type_traits>

#include "files/image/image.h"

namespace bandwright::cli {

/// Calls `visit` with a span of all the samples in their own type, which is const if the picture is.
template <class Picture, class Visit>
auto with_samples(Picture& image, const Visit& visit) {
  return internal::with_pixel_type(image.info().type, [&]<class T>(T) {
    using Sample = std::conditional_t<std::is_const_v<Picture>, const T, T>;
    return visit(std::span(reinterpret_cast<Sample*>(image.bytes().data()), image.info().samples()));
  });
}

/// White, and opaque.
inline double full_scale_of(const internal::ImageInfo& info) {
  return info.maximum.value_or(internal::is_float(info.type) ? 1 : internal::highest_of(info.type));
}

}  // namespace bandwright::cli
