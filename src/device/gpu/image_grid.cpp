#include "device/gpu/image_grid.h"

#include <algorithm>

#include "core/fail.h"
#include "device/gpu/kernel_arguments.h"

namespace bandwright::internal {

Patch patch_of(const StencilPass& pass) {
  // Sobel's operator does so little that only the widest loads keep up with it.
  const bool is_sobel = pass.kind != StencilPass::Kind::taps;
  return {.height = 4, .width = is_sobel ? std::max(4, 16 / bytes_of(pass.input)) : 8};
}

ImageGrid grid_for(const Pass& pass, int lanes, int tile, const ImageLaunch& launch) {
  const ImageGeometry& geometry = launch.geometry;
  const Precision precision = precision_of(pass);
  Index per_row = 0;
  Index per_plane = geometry.input.height;
  if (const auto* plane = std::get_if<PlanePass>(&pass)) {
    // Each plane's columns begin a new strip or tile, and rows go in pairs.
    per_plane = plane->step == PlanePass::Step::columns
                    ? round_up(geometry.input.width, std::min(tile, kStripColumns))
                    : divide_up(geometry.input.height, 2);
  } else if (const auto* stencil = std::get_if<StencilPass>(&pass);
             stencil != nullptr || std::holds_alternative<PointPass>(pass)) {
    const Patch patch = stencil != nullptr ? patch_of(*stencil) : kPointPatch;
    per_row = divide_up(geometry.output.width, patch.width);
    per_plane = divide_up(per_row * divide_up(geometry.output.height, patch.height), lanes);
    // The kernels number a plane's patches in 32 bits.
    if (per_plane * lanes > Index{1} << 32) {
      fail(ErrorCode::unsupported, "a plane of {}x{} is too large for a GPU; use the CPU",
           geometry.output.width, geometry.output.height);
    }
  } else if (std::holds_alternative<GainPass>(pass)) {
    per_plane = divide_up(geometry.input.height * geometry.input.width, lanes);
  }
  return {.groups = divide_up(checked_groups(per_plane * geometry.planes), tile),
          .arguments = {.geometry = geometry,
                        .scale_bits = bits_of(launch.levels.scale, precision),
                        .mean_factor_bits = bits_of(launch.levels.mean_factor, precision),
                        .maximum_bits = bits_of(launch.levels.maximum, precision),
                        .whole_maximum = static_cast<std::int64_t>(std::min(launch.levels.maximum, 0x1p32)),
                        .per_plane = static_cast<std::uint32_t>(per_plane),
                        .per_row = static_cast<std::uint32_t>(per_row)}};
}

}  // namespace bandwright::internal
