#include "device/gpu/transform_layout.h"

#include <algorithm>
#include <bit>

#include "core/fail.h"
#include "core/reals.h"
#include "plan/roots.h"

namespace bandwright::internal {
namespace {

constexpr int kFewestLanes = 32;
// With the 128 registers that each needs, this many lanes fill a multiprocessor.
constexpr int kMostLanes = 512;
// Every round adds barriers, so past this a shorter transform is the better choice.
constexpr int kMostRounds = 4;

// 64 registers' worth.
int held_points(Precision precision) { return precision == Precision::float32 ? 32 : 16; }

std::size_t exchange_bytes(Precision precision, int points, int rounds) {
  const Index reals = (points + points / held_points(precision)) / rounds;
  return static_cast<std::size_t>(reals * bytes_of(precision));
}

}  // namespace

TransformLimits transform_limits(Precision precision, const GpuResources& resources) {
  if (precision == Precision::float64 && !resources.has_double) return {};
  const int held = held_points(precision);
  const int smallest = held * kFewestLanes;
  int largest =
      held * static_cast<int>(std::bit_floor(static_cast<unsigned>(std::min(resources.lanes, kMostLanes))));
  while (exchange_bytes(precision, largest, kMostRounds) > resources.local_bytes) largest /= 2;
  if (largest < smallest) return {};
  return {.smallest = smallest, .largest_fast = largest, .largest = largest};
}

TransformLayout lay_out(const SpectralPass& pass, const GpuResources& resources) {
  check_points(pass, transform_limits(pass.precision, resources));
  TransformLayout layout{.points = pass.points, .held = held_points(pass.precision), .rounds = 1};
  layout.lanes = layout.points / layout.held;
  const int bits = exact_log2(layout.points);
  const int held_bits = exact_log2(layout.held);
  layout.stages = static_cast<int>(divide_up(bits, held_bits));
  layout.last_bits = bits - (layout.stages - 1) * held_bits;

  while (exchange_bytes(pass.precision, layout.points, layout.rounds) > resources.local_bytes)
    layout.rounds *= 2;
  layout.local_bytes = exchange_bytes(pass.precision, layout.points, layout.rounds);

  const auto spectrum_bytes = static_cast<std::size_t>(Index{2} * layout.points * bytes_of(pass.precision));
  layout.keep_in_local = is_fused(pass) && layout.local_bytes + spectrum_bytes <= resources.local_bytes;
  if (layout.keep_in_local) layout.local_bytes += spectrum_bytes;
  return layout;
}

std::vector<std::byte> twiddle_tables(const TransformLayout& layout, Precision precision) {
  std::vector<double> table;
  Index span = layout.lanes;
  for (int stage = 0; stage < layout.stages - 1; ++stage, span /= layout.held) {
    // Powers of w = exp(-2 pi i column / (held span)) count in quarters, as the twist is w^(-1/4).
    const auto add_row = [&](Index quarters) {
      for (Index column = 0; column < span; ++column) {
        const std::complex<double> w = root_of_unity(-quarters * column, 4 * span * layout.held);
        table.insert(table.end(), {w.real(), w.imag()});
      }
    };
    for (Index power = 0; power < layout.held; power += 4) add_row(4 * power - (stage == 0 ? 1 : 0));
    for (Index power = 1; power < 4; ++power) add_row(4 * power);
  }
  return to_bytes(table, precision);
}

}  // namespace bandwright::internal
