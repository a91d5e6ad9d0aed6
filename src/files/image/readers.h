// One reader for each container. Each takes a file of known size that begins with its container's mark.
#pragma once

#include <memory>

#include "files/image/image_reader.h"
#include "files/input_file.h"

namespace bandwright::internal {

/// PBM, PGM and PPM.
std::unique_ptr<ImageReader> open_pnm(InputFile file);
std::unique_ptr<ImageReader> open_pfm(InputFile file);
std::unique_ptr<ImageReader> open_png(InputFile file);
std::unique_ptr<ImageReader> open_jpeg(InputFile file);
std::unique_ptr<ImageReader> open_tiff(InputFile file);
std::unique_ptr<ImageReader> open_fits(InputFile file);
std::unique_ptr<ImageReader> open_npy_image(InputFile file);

}  // namespace bandwright::internal
