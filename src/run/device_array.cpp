#include "run/device_array.h"

#include <cstdint>
#include <utility>

#include "core/fail.h"
#include "core/lengths.h"
#include "run/staged_copy.h"

namespace bandwright::internal {

DeviceArray::DeviceArray(Device& device, StridedArray array)
    : device_(&device),
      array_(std::move(array)),
      is_host_(device.limits().shares_host_memory),
      is_copied_(!is_host_ && !array_.on_device()),
      strides_(array_.strides()),
      bytes_(array_.dense_bytes()) {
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

Footprint DeviceArray::crossing() const {
  return is_packed_ ? array_.footprint() : Footprint{static_cast<Index>(bytes_)};
}

void DeviceArray::upload(Queue& queue, const void* address, Memory copy) const {
  upload_array({*device_, queue}, crossing(), address, copy);
}

void DeviceArray::download(Queue& queue, Memory copy, void* address) const {
  download_array({*device_, queue}, copy, crossing(), address);
}

}  // namespace bandwright::internal
