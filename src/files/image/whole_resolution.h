// Resolutions for the containers that hold only whole numbers.
#pragma once

#include <optional>

#include "files/image/image.h"

namespace bandwright::internal {

struct WholeResolution {
  Index x = 1;
  Index y = 1;
  int unit = 0;  ///< The container's code for it. 0 is none.
};

/// Each gives nothing if the container's nearest is more than 1% off.
std::optional<WholeResolution> png_resolution(const Resolution& resolution);
std::optional<WholeResolution> jpeg_resolution(const Resolution& resolution);

}  // namespace bandwright::internal
