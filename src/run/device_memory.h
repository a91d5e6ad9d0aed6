#pragma once

#include <string_view>

#include "device/device.h"

namespace bandwright::internal {

/// In bytes.
struct JobMemory {
  double arrays = 0;   ///< On the device, and on the host too where that has memory of its own.
  double scratch = 0;  ///< On the device.
  double host_only = 0;
};

/// Throws "`subject` needs ..." unless the device and the host both have the room.
void require_job_memory(std::string_view subject, const Device& device, const JobMemory& job);

}  // namespace bandwright::internal
