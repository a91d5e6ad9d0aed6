// The kinds of array that schedules of sound have.
#pragma once

#include <span>
#include <vector>

#include "plan/schedule.h"

namespace bandwright::internal {

template <class Row>
ArrayId add_table(Schedule& schedule, const std::vector<Row>& rows) {
  const std::span<const std::byte> bytes = std::as_bytes(std::span(rows));
  return schedule.add({.length = std::ssize(rows),
                       .element_bytes = sizeof(Row),
                       .contents = std::make_shared<std::vector<std::byte>>(bytes.begin(), bytes.end())});
}

ArrayId add_reals(Schedule& schedule, std::span<const double> values, Index line_length, Precision precision);

/// Scratch for the schedule's chunk, and `lead` frames before it.
ArrayId add_samples(Schedule& schedule, Index lines, Index lead, Precision precision);

}  // namespace bandwright::internal
