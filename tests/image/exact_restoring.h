// Richardson and Lucy's iteration, and the filling of holes, by direct sums. It shares nothing with the
// engine.
#pragma once

#include <optional>

#include "image/pictures.h"

namespace bandwright::internal::testing {

/// With no edge, the scene reaches as far beyond the picture as the PSF lets it be seen.
Picture richardson_lucy_directly(const Picture& input, const Deblur& deblur, std::optional<Edge> edge);

/// Of each plane.
Picture fill_directly(Picture picture);

}  // namespace bandwright::internal::testing
