#include "run/slabs.h"

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include "run/share_out.h"

namespace bandwright::internal {
namespace {

// Of input and output together.
constexpr Index kSlabBytes = Index{48} << 20;
// One goes up, one is computed and one comes down.
constexpr Index kMostAtOnce = 3;
// A slab's scratch memory may be many times its size.
constexpr Index kRoomForSlab = 32;

/// Otherwise a slab's elements would have to be gathered one by one.
bool is_outermost(const StridedArray& array, int axis) {
  const Index stride = std::abs(array.strides()[axis]) * array.footprint().element_bytes;
  return std::ranges::all_of(array.footprint().axes,
                             [&](const Footprint::Axis& other) { return std::abs(other.stride) <= stride; });
}

}  // namespace

Index Slab::offset_in(const StridedArray& array) const {
  Index offset = 0;
  for (const Cut& cut : cuts_) offset += cut.kept.first * array.strides()[cut.axis];
  return offset * array.footprint().element_bytes;
}

Slabs::Slabs(Device& device, const StridedArray& input, const StridedArray& output, std::vector<int> axes)
    : device_(device) {
  const Limits& limits = device.limits();
  std::erase_if(axes, [&](int axis) { return output.lengths()[axis] == 1; });
  if (limits.shares_host_memory || input.on_device() || output.on_device() || axes.empty()) return;
  std::ranges::sort(axes, std::greater{}, [&](int axis) { return std::abs(output.strides()[axis]); });

  const Index wanted = std::min(kSlabBytes, limits.memory_bytes / kMostAtOnce / kRoomForSlab);
  Index bytes = input.dense_bytes() + output.dense_bytes();
  are_needed_ = bytes > limits.memory_bytes / 4;
  are_quicker_ =
      bytes > 2 * kSlabBytes && is_outermost(input, axes.front()) && is_outermost(output, axes.front());
  for (const int axis : axes) {
    if (bytes <= wanted) break;
    const Index length = output.lengths()[axis];
    const Index step = std::max<Index>(1, wanted / (bytes / length));
    loops_.push_back({axis, length, step});
    count_ *= divide_up(length, step);
    bytes = bytes / length * step;
  }
  at_once_ = static_cast<int>(std::clamp<Index>(limits.memory_bytes / kRoomForSlab / bytes, 1, kMostAtOnce));
}

Slab Slabs::at(Index index) const {
  std::vector<Slab::Cut> cuts;
  for (const Loop& loop : std::views::reverse(loops_)) {
    const Index steps = divide_up(loop.length, loop.step);
    cuts.push_back({loop.axis, intersect({index % steps * loop.step, loop.step}, {0, loop.length})});
    index /= steps;
  }
  return Slab(std::move(cuts));
}

void Slabs::for_each(const std::function<void(Index, const Slab&)>& work) const {
  share_out(
      Team::of(device_), count_, [&](const Device& /*device*/) { return at_once_; },
      [&](Index index, const Seat& /*seat*/) { work(index, at(index)); });
}

}  // namespace bandwright::internal
