// One reader for each container. Each takes a file that begins with its container's mark.
#pragma once

#include "files/image/image_file.h"

namespace bandwright::internal {

/// PBM, PGM and PPM.
LoadedImage read_pnm(InputFile& file);
LoadedImage read_pfm(InputFile& file);
LoadedImage read_png(InputFile& file);
LoadedImage read_jpeg(InputFile& file);
LoadedImage read_tiff(InputFile& file);
LoadedImage read_npy_image(InputFile& file);

}  // namespace bandwright::internal
