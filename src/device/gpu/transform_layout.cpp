#include "device/gpu/transform_layout.h"

#include <algorithm>
#include <bit>

#include "plan/roots.h"

namespace bandwright::internal {
namespace {

// Every round adds barriers, so past this a shorter transform is the better choice.
constexpr int kMostRounds = 4;

std::size_t exchange_bytes(Precision precision, int points, int rounds) {
  const Index reals = (points + points / most_held(precision)) / rounds;
  return static_cast<std::size_t>(reals * bytes_of(precision));
}

}  // namespace

TransformLimits transform_limits(Precision precision, const GpuResources& resources) {
  if (precision == Precision::float64 && !resources.has_double) return {};
  const int held = most_held(precision);
  const int smallest = held * kWarpLanes;
  const int in_registers =
      held * static_cast<int>(std::bit_floor(static_cast<unsigned>(std::min(resources.lanes, kMostLanes))));
  int largest = in_registers;
  while (exchange_bytes(precision, largest, kMostRounds) > resources.local_bytes) largest /= 2;
  if (largest < smallest) return {};

  int line = in_registers;
  while (exchange_bytes(precision, line, 1) > resources.local_bytes) line /= 2;
  // The worst radix, just over half of `held`, fills this share of the registers.
  const int mixed_line = std::min(line, in_registers / 16 * 9);
  return {.smallest = smallest,
          .largest_fast = largest,
          .largest = largest,
          .fast_row = std::min(largest, 128 * held),
          // As many columns as a lane holds points then fit side by side.
          .fast_column = std::max(16, line / held),
          .block_per_tap = 12,
          .longest_line = line,
          .longest_mixed_line = mixed_line,
          // Four columns side by side fill a sector of memory, and still beat a further pass.
          .longest_column = std::max(16, line / 4),
          .widest_radix = held,
          .longest_image_line = line,
          .longest_mixed_image_line = mixed_line};
}

TransformLayout lay_out(const SpectralPass& pass, const GpuResources& resources) {
  check_points(pass, transform_limits(pass.precision, resources));
  TransformLayout layout{
      .points = pass.points, .held = most_held(pass.precision), .twisted = true, .natural_order = false};
  for (int rest = pass.points; rest > 1; rest /= layout.radices.back())
    layout.radices.push_back(std::min(rest, layout.held));
  layout.lanes = layout.line_lanes = layout.points / layout.held;
  layout.ascends_again = is_fused(pass);
  layout.resident_groups = kMostLanes / layout.lanes;

  while (exchange_bytes(pass.precision, layout.points, layout.rounds) > resources.local_bytes)
    layout.rounds *= 2;
  layout.local_bytes = exchange_bytes(pass.precision, layout.points, layout.rounds);
  layout.row_pitch = layout.lanes + layout.lanes / layout.held;
  layout.line_pitch = layout.row_pitch * layout.held / layout.rounds;

  const auto spectrum_bytes = static_cast<std::size_t>(Index{2} * layout.points * bytes_of(pass.precision));
  layout.keep_in_local = is_fused(pass) && layout.local_bytes + spectrum_bytes <= resources.local_bytes;
  if (layout.keep_in_local) layout.local_bytes += spectrum_bytes;
  return layout;
}

std::vector<std::complex<double>> stage_twiddles(const TransformLayout& layout) {
  std::vector<std::complex<double>> table;
  Index span = layout.points;
  for (std::size_t stage = 0; stage + 1 < layout.radices.size(); ++stage) {
    const Index radix = layout.radices[stage];
    span /= radix;
    // Powers of w = exp(-2 pi i column / (radix span)) count in quarters, as the fold's twist is w^(-1/4).
    const auto add_row = [&](Index quarters) {
      for (Index column = 0; column < span; ++column)
        table.push_back(root_of_unity(-quarters * column, 4 * span * radix));
    };
    const Index twist = layout.twisted && stage == 0 ? 1 : 0;
    for (Index power = 0; power < radix; power += 4) add_row(4 * power - twist);
    for (Index power = 1; power < 4; ++power) add_row(4 * power);
  }
  return table;
}

}  // namespace bandwright::internal
