// libtiff seeks back and reads as it writes, so a pipe would need a second copy of the picture. Without
// compression every offset is known beforehand, and the samples can follow the directories in one piece.
#pragma once

#include <cstdint>
#include <string>

#include "files/image/image.h"

namespace bandwright::internal {

enum class TiffVariant : std::uint8_t { classic, big };

/// Classic, which more programs read, unless the file would pass 4 GiB.
TiffVariant tiff_variant_for(const ImageInfo& info);

/// All that comes before the samples of a little-endian TIFF with a page for each plane.
std::string tiff_header(const ImageInfo& info, TiffVariant variant);

}  // namespace bandwright::internal
