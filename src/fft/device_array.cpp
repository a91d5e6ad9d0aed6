#include "fft/device_array.h"

#include <cstdint>
#include <cstring>
#include <utility>

#include "core/fail.h"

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

DeviceArray::DeviceArray(Device& device, CheckedArray checked)
    : device_(&device),
      checked_(std::move(checked)),
      is_host_(device.limits().shares_host_memory),
      is_copied_(!is_host_ && !checked_.on_device()),
      layout_(checked_.layout()) {
  if (!is_copied_) return;
  const Footprint& footprint = checked_.footprint();
  part_bytes_ = count_elements(checked_.lengths()) * footprint.element_bytes;
  // An array with no gaps crosses the bus as it is, in whatever order its axes are.
  if (footprint.lowest() != 0 || std::cmp_not_equal(footprint.highest(), part_bytes_) ||
      may_overlap_itself(footprint)) {
    layout_ = dense_layout(layout_.storage, checked_.lengths());
    packed_.resize(part_bytes_);
  }
  copies_.resize(layout_.storage == Storage::split ? 2 : 1);
  for (Allocation& copy : copies_) copy = device.allocate(part_bytes_);
}

Parts DeviceArray::device_parts(const CallerArray& array) const {
  if (is_copied_) return {{copies_.front().get()}, {copies_.back().get()}};
  const auto wrap = [&](const void* address) {
    if (reinterpret_cast<std::intptr_t>(address) % checked_.footprint().element_bytes != 0) {
      fail(ErrorCode::invalid_argument, "the device array at {} is not aligned to its elements of {} bytes",
           address, checked_.footprint().element_bytes);
    }
    return device_->wrap(address);
  };
  return {wrap(array.data), array.storage == Storage::split ? wrap(array.imaginary) : Memory{}};
}

void DeviceArray::upload(Queue& queue, const CallerArray& array) {
  const Footprint& footprint = checked_.footprint();
  for (std::size_t part = 0; part < copies_.size(); ++part) {
    const auto* from = static_cast<const std::byte*>(part == 0 ? array.data : array.imaginary);
    if (!packed_.empty()) {
      std::byte* next = packed_.data();
      for_each_run(footprint.axes, footprint.element_bytes, 0, [&](Index offset, Index bytes) {
        std::memcpy(std::exchange(next, next + bytes), from + offset, bytes);
      });
    }
    queue.upload({packed_.empty() ? from : packed_.data(), part_bytes_}, {copies_[part].get()});
    queue.wait();
  }
}

void DeviceArray::download(Queue& queue, const CallerArray& array) {
  const Footprint& footprint = checked_.footprint();
  for (std::size_t part = 0; part < copies_.size(); ++part) {
    auto* to = static_cast<std::byte*>(part == 0 ? array.data : array.imaginary);
    queue.download({copies_[part].get()}, {packed_.empty() ? to : packed_.data(), part_bytes_});
    queue.wait();
    if (packed_.empty()) continue;
    const std::byte* next = packed_.data();
    for_each_run(footprint.axes, footprint.element_bytes, 0, [&](Index offset, Index bytes) {
      std::memcpy(to + offset, std::exchange(next, next + bytes), bytes);
    });
  }
}

}  // namespace bandwright::internal
