// The bytes of planes as numbers.
#pragma once

#include <cstddef>
#include <span>
#include <type_traits>

#include "files/image/image.h"

namespace bandwright::cli {

/// Calls `visit` with a span of the samples in their own type, which is const if the bytes are.
template <class Byte, class Visit>
auto with_samples(std::span<Byte> bytes, PixelType type, const Visit& visit) {
  return internal::with_pixel_type(type, [&]<class T>(T) {
    using Sample = std::conditional_t<std::is_const_v<Byte>, const T, T>;
    return visit(std::span(reinterpret_cast<Sample*>(bytes.data()), bytes.size() / sizeof(T)));
  });
}

/// Of a whole picture.
template <class Picture, class Visit>
auto with_samples(Picture& image, const Visit& visit) {
  return with_samples(image.bytes(), image.info().type, visit);
}

}  // namespace bandwright::cli
