// A transform spreads a NaN or an overflow over the whole plane. So such pixels are refused beforehand.
#pragma once

#include <string_view>

#include "files/image/image.h"

namespace bandwright::cli {

/// Throws, beginning with `subject` and naming the pixel, at the first colour sample that is not finite.
void require_finite_pixels(std::string_view subject, const internal::Image& image);

/// Also at one so large that a sum over its plane could overflow.
void require_summable_pixels(std::string_view subject, const internal::Image& image, Precision precision);

}  // namespace bandwright::cli
