// Pictures that are stored in another order than by row from the top left.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>

#include "files/image/image.h"

namespace bandwright::internal {

/// A plane whose pixel (y, x) lies `y * down + x * across` pixels after `origin`.
struct StridedPlane {
  const std::byte* origin;
  Index down;
  Index across;
};

/// Copies one plane of the size and pixels that `info` gives.
void gather_plane(StridedPlane from, const ImageInfo& info, std::byte* to);

/// `orientation` is that of TIFF and EXIF, from 1 to 8. Any other leaves the picture as it is.
ImageInfo upright_info(ImageInfo stored, int orientation);

/// Fills `to` with the one plane that `read_stored` gives, turned upright. Messages begin with `subject`.
void read_upright(const ImageInfo& stored, int orientation, const std::string& subject,
                  std::span<std::byte> to, const std::function<void(std::span<std::byte>)>& read_stored);

}  // namespace bandwright::internal
