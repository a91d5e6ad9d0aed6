#include "audio/schedule_arrays.h"

#include "core/reals.h"

namespace bandwright::internal {

ArrayId add_reals(Schedule& schedule, std::span<const double> values, Index line_length,
                  Precision precision) {
  return schedule.add({.lines = std::ssize(values) / line_length,
                       .length = line_length,
                       .element_bytes = bytes_of(precision),
                       .contents = std::make_shared<std::vector<std::byte>>(to_bytes(values, precision))});
}

ArrayId add_samples(Schedule& schedule, Index lines, Index lead, Precision precision) {
  // Whole cache lines, for any length.
  constexpr Index kAlignment = 32;
  return schedule.add({.kind = Array::Kind::samples,
                       .lines = lines,
                       .length = round_up(lead + schedule.chunk, kAlignment),
                       .element_bytes = bytes_of(precision),
                       .lead = lead});
}

}  // namespace bandwright::internal
