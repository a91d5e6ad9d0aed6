#pragma once

#include <cstddef>
#include <string>

#include "device/device.h"
#include "device/opencl/opencl_api.h"
#include "device/opencl/opencl_hardware.h"

namespace bandwright::internal {

/// A context on one device, and its memory. OpenCL keeps a context alive for the objects made in it, so
/// they may outlive this.
class OpenClContext {
 public:
  explicit OpenClContext(OpenClHardware hardware);

  [[nodiscard]] cl_context get() const { return context_.get(); }
  [[nodiscard]] const OpenClHardware& hardware() const { return hardware_; }
  [[nodiscard]] const std::string& id() const { return hardware_.info.id; }

  /// Its pointer is a cl_mem.
  [[nodiscard]] Allocation allocate(std::size_t bytes) const;
  /// Its pointer is to host memory, which the driver has pinned if it can.
  [[nodiscard]] Allocation allocate_staging(std::size_t bytes) const;

 private:
  [[nodiscard]] opencl::Owned<cl_mem> create_buffer(cl_mem_flags flags, std::size_t bytes) const;
  void check_allocation(cl_int status, std::string_view name, std::size_t bytes) const;

  OpenClHardware hardware_;
  opencl::Owned<cl_context> context_;
  /// For placing and mapping buffers, apart from the work on other queues.
  std::shared_ptr<std::remove_pointer_t<cl_command_queue>> queue_;
};

}  // namespace bandwright::internal
