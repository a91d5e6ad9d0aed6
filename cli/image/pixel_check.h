// A transform spreads a NaN or an infinity over the whole plane. So such pixels are refused beforehand.
#pragma once

#include <string_view>

#include "files/image/image.h"

namespace bandwright::cli {

/// Throws, beginning with `subject` and naming the pixel, at the first colour sample that is not finite.
void require_finite_pixels(std::string_view subject, const internal::Image& image);

}  // namespace bandwright::cli
