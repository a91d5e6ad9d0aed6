#include "core/overlap.h"

#include <algorithm>
#include <cstdlib>

namespace bandwright::internal {

Index Footprint::lowest() const {
  Index reach = 0;
  for (const Axis& axis : axes) reach += std::min<Index>(0, (axis.count - 1) * axis.stride);
  return reach;
}

Index Footprint::highest() const {
  Index reach = element_bytes;
  for (const Axis& axis : axes) reach += std::max<Index>(0, (axis.count - 1) * axis.stride);
  return reach;
}

bool may_overlap_itself(Footprint array) {
  std::ranges::sort(array.axes, {}, [](const Footprint::Axis& axis) { return std::abs(axis.stride); });
  Index extent = array.element_bytes;
  for (const Footprint::Axis& axis : array.axes) {
    if (std::abs(axis.stride) < extent) return true;
    extent += (axis.count - 1) * std::abs(axis.stride);
  }
  return false;
}

bool may_overlap(const Footprint& first, const Footprint& second, Index distance) {
  if (distance + second.lowest() >= first.highest() || distance + second.highest() <= first.lowest())
    return false;
  // They are apart if both repeat with one period, and their shares of it are.
  for (const Footprint::Axis& outer : first.axes) {
    const Index period = std::abs(outer.stride);
    if (period == 0) continue;
    const auto share_of = [&](Footprint array) {
      std::erase_if(array.axes, [&](const Footprint::Axis& axis) { return axis.stride % period == 0; });
      return array;
    };
    const Footprint one = share_of(first);
    const Footprint other = share_of(second);
    const Index gap = wrap_around(distance + other.lowest() - one.lowest(), period);
    if (gap >= one.highest() - one.lowest() && gap + other.highest() - other.lowest() <= period) return false;
  }
  return true;
}

}  // namespace bandwright::internal
