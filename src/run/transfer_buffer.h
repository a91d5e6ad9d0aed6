#pragma once

#include <cstddef>

#include "device/device.h"

namespace bandwright::internal {

/// Bytes that both the host and passes use. On a device that shares the host's memory, nothing is copied.
class TransferBuffer {
 public:
  TransferBuffer(Device& device, std::size_t bytes)
      : host_(device.allocate_staging(bytes)),
        device_(device.limits().shares_host_memory ? host_ : device.allocate(bytes)),
        shared_(device.limits().shares_host_memory) {}

  [[nodiscard]] std::byte* host() const { return static_cast<std::byte*>(host_.get()); }
  [[nodiscard]] Memory memory() const { return {device_.get()}; }

  void upload(Queue& queue, std::size_t bytes) const {
    if (!shared_) queue.upload({host(), bytes}, memory());
  }

  void download(Queue& queue, std::size_t bytes) const {
    if (!shared_) queue.download(memory(), {host(), bytes});
  }

 private:
  Allocation host_;
  Allocation device_;
  bool shared_;
};

}  // namespace bandwright::internal
