// Looks for the pixels that need care. A transform would spread a NaN or an infinity over the whole plane.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "files/image/image.h"

namespace bandwright::cli {

/// Whether any colour of these whole planes is not finite. Alpha does not count.
bool has_missing_pixels(std::span<const std::byte> planes, const internal::ImageInfo& info);

/// Whether any colour is finite and below 0.
bool has_negative_pixels(std::span<const std::byte> planes, const internal::ImageInfo& info);

/// Throws, beginning with `subject` and naming the pixel, at the first colour sample that is not finite.
void require_finite_pixels(std::string_view subject, const internal::Image& image);

}  // namespace bandwright::cli
