// From the values that a TIFF stores to the pixels that they mean.
#pragma once

#include <cstddef>
#include <span>

#include "files/image/tiff_page.h"

namespace bandwright::internal {

/// Decodes the current directory to one plane of `page.info`.
void read_page(TiffInput& tiff, const TiffPage& page, std::span<std::byte> pixels);

/// The last step of `read_page` where there is no palette: few bits become 8, black becomes 0, and wide
/// integers become doubles. It works in place.
void interpret_samples(const TiffInput& tiff, const TiffPage& page, std::span<std::byte> samples);

}  // namespace bandwright::internal
