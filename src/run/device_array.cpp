#include "run/device_array.h"

#include <cstdint>
#include <cstring>
#include <utility>

#include "core/fail.h"
#include "core/lengths.h"

namespace bandwright::internal {
namespace {

/// Calls `visit(offset, bytes)` for each contiguous run of the array, in C order.
template <class Visit>
void for_each_run(std::span<const Footprint::Axis> axes, Index element_bytes, Index offset,
                  const Visit& visit) {
  if (axes.empty() || (axes.size() == 1 && axes.front().stride == element_bytes)) {
    visit(offset, element_bytes * (axes.empty() ? 1 : axes.front().count));
    return;
  }
  for (Index i = 0; i < axes.front().count; ++i)
    for_each_run(axes.subspan(1), element_bytes, offset + i * axes.front().stride, visit);
}

}  // namespace

DeviceArray::DeviceArray(Device& device, StridedArray array)
    : device_(&device),
      array_(std::move(array)),
      is_host_(device.limits().shares_host_memory),
      is_copied_(!is_host_ && !array_.on_device()),
      strides_(array_.strides()),
      bytes_(count_elements(array_.lengths()) * array_.footprint().element_bytes) {
  // An array with no gaps crosses the bus as it is, in whatever order its axes are.
  const Footprint& footprint = array_.footprint();
  is_packed_ = is_copied_ && (footprint.lowest() != 0 || std::cmp_not_equal(footprint.highest(), bytes_) ||
                              may_overlap_itself(footprint));
  if (is_packed_) strides_ = dense_strides(array_.lengths());
}

Memory DeviceArray::wrap(const void* address) const {
  const Index element_bytes = array_.footprint().element_bytes;
  if (reinterpret_cast<std::intptr_t>(address) % element_bytes != 0) {
    fail(ErrorCode::invalid_argument, "the device array at {} is not aligned to its elements of {} bytes",
         address, element_bytes);
  }
  return device_->wrap(address);
}

void DeviceArray::upload(Queue& queue, const void* address, Memory copy) const {
  const auto* from = static_cast<const std::byte*>(address);
  std::vector<std::byte> packed(is_packed_ ? bytes_ : 0);
  if (is_packed_) {
    std::byte* next = packed.data();
    for_each_run(array_.footprint().axes, array_.footprint().element_bytes, 0,
                 [&](Index offset, Index bytes) {
                   std::memcpy(std::exchange(next, next + bytes), from + offset, bytes);
                 });
  }
  queue.upload({is_packed_ ? packed.data() : from, bytes_}, copy);
  queue.wait();
}

void DeviceArray::download(Queue& queue, Memory copy, void* address) const {
  auto* to = static_cast<std::byte*>(address);
  std::vector<std::byte> packed(is_packed_ ? bytes_ : 0);
  queue.download(copy, {is_packed_ ? packed.data() : to, bytes_});
  queue.wait();
  if (!is_packed_) return;
  const std::byte* next = packed.data();
  for_each_run(array_.footprint().axes, array_.footprint().element_bytes, 0, [&](Index offset, Index bytes) {
    std::memcpy(to + offset, std::exchange(next, next + bytes), bytes);
  });
}

}  // namespace bandwright::internal
