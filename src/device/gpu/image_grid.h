// How the work of an ImageLaunch is shared among lanes: the host's side of kernels/pixels.cl.
#pragma once

#include <cstdint>

#include "plan/image_launch.h"
#include "plan/pass.h"

namespace bandwright::internal {

/// A spectrum lies in strips of this many columns, so that rows and columns both find runs in memory.
constexpr int kStripColumns = 4;

/// The pixels that one lane of a stencil or a PointPass gives.
struct Patch {
  int height = 0;
  int width = 0;
};

constexpr Patch kPointPatch{.height = 4, .width = 1};

Patch patch_of(const StencilPass& pass);

struct ImageArguments {
  ImageGeometry geometry;
  std::int64_t scale_bits = 0;
  std::int64_t mean_factor_bits = 0;
  std::int64_t maximum_bits = 0;
  std::int64_t whole_maximum = 0;  ///< As a float may not hold it.
  std::uint32_t per_plane = 0;     ///< Lines of a PlanePass, and otherwise work-groups.
  std::uint32_t per_row = 0;       ///< Patches.
};

struct ImageGrid {
  Index groups = 0;
  ImageArguments arguments;
};

ImageGrid grid_for(const Pass& pass, int lanes, int tile, const ImageLaunch& launch);

}  // namespace bandwright::internal
