#pragma once

#include <optional>
#include <string_view>

#include "files/image/image.h"

namespace bandwright::internal {

struct Exif {
  int orientation = 1;
  std::optional<Resolution> resolution;
};

/// From the little TIFF file that EXIF data is. What is missing or cut off keeps its default.
Exif parse_exif(std::string_view bytes);

/// From the tags that TIFF and EXIF share. Nothing unless both numbers are positive.
std::optional<Resolution> tiff_resolution(double x, double y, int unit);

}  // namespace bandwright::internal
