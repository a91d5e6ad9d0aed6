// libtiff seeks back and reads as it writes, so a pipe would need a second copy of the picture. Without
// compression every offset is known beforehand, and the samples can follow the directories in one piece.
#pragma once

#include <cstdint>

#include "files/image/image.h"
#include "files/output_file.h"

namespace bandwright::internal {

enum class TiffVariant : std::uint8_t {
  classic,
  big,
  one_directory,  ///< ImageJ's way past 4 GiB: a classic file that describes only its first plane.
};

/// Classic, which more programs read, unless the file would pass 4 GiB.
TiffVariant tiff_variant_for(const ImageInfo& info);

/// All that comes before the samples of a little-endian TIFF.
void write_tiff_header(OutputFile& file, const ImageInfo& info, TiffVariant variant);

}  // namespace bandwright::internal
