#include "device/gpu/kernel_arguments.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "core/fail.h"

namespace bandwright::internal {
namespace {

// Enough to hide a lane's set-up, and few enough to fill a large GPU with one chunk.
constexpr Index kSamplesPerLane = 16;
// Keeps a lane's number within 32 bits.
constexpr Index kMostGroupsAlong = Index{1} << 20;

KernelArguments::Window window_of(const Operand& operand) {
  return {operand.offset, operand.line_stride, operand.frame_stride, operand.frames};
}

Index spread_blocks(const Launch& launch, bool loads_ring, bool stores_ring, KernelArguments& arguments) {
  arguments.blocks = static_cast<std::int32_t>(blocks_of(launch));
  if (loads_ring) arguments.input_slot = static_cast<std::int32_t>(slot_of(launch, 0, launch.input));
  if (stores_ring) arguments.output_slot = static_cast<std::int32_t>(slot_of(launch, 0, launch.output));
  return launch.lines * blocks_of(launch);
}

Index spread_samples(int lanes, const Launch& launch, KernelArguments& arguments) {
  arguments.frames = intersect(launch.frames, launch.output.frames);
  if (arguments.frames.count == 0 || launch.lines == 0) return 0;
  const bool interleaved = launch.input.frame_stride != 1 || launch.output.frame_stride != 1;
  const Index across = interleaved ? launch.lines : 1;
  const Index wanted = divide_up(arguments.frames.count * across, lanes * kSamplesPerLane);
  const Index along = std::max(std::min(wanted, kMostGroupsAlong), divide_up(across, lanes));
  arguments.lines_across = static_cast<std::int32_t>(across);
  arguments.groups_along = static_cast<std::int32_t>(along);
  return launch.lines / across * along;
}

Index spread(const Pass& pass, int lanes, int tile, const Launch& launch, KernelArguments& arguments) {
  if (const auto* spectral = std::get_if<SpectralPass>(&pass)) {
    const bool is_split = spectral->rows > 1;
    return spectral->rows * spread_blocks(launch, is_split || spectral->load == SpectralPass::Load::spectra,
                                          is_split || spectral->store == SpectralPass::Store::spectra,
                                          arguments);
  }
  if (const auto* columns = std::get_if<ColumnPass>(&pass)) {
    const bool splits = columns->action == ColumnPass::Action::split;
    return columns->columns / tile * spread_blocks(launch, !splits, splits, arguments);
  }
  return spread_samples(lanes, launch, arguments);
}

}  // namespace

std::int64_t bits_of(double value, Precision precision) {
  return precision == Precision::float64 ? std::bit_cast<std::int64_t>(value)
                                         : std::bit_cast<std::int32_t>(static_cast<float>(value));
}

Index checked_groups(Index groups) {
  if (groups > std::numeric_limits<std::int32_t>::max())
    fail(ErrorCode::unsupported, "{} blocks are too many for one call; pass less at a time", groups);
  return groups;
}

Grid grid_for(const Pass& pass, int lanes, int tile, const Launch& launch) {
  Grid grid{.arguments = {.input = window_of(launch.input),
                          .output = window_of(launch.output),
                          .frames = launch.frames,
                          .gain_bits = bits_of(launch.gain, precision_of(pass)),
                          .lines = static_cast<std::int32_t>(launch.lines),
                          .hop = static_cast<std::int32_t>(launch.hop)}};
  grid.groups = checked_groups(spread(pass, lanes, tile, launch, grid.arguments));
  return grid;
}

}  // namespace bandwright::internal
