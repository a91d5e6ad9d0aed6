// Linux grants more memory than it has, and kills the process that uses it. So sizes are refused beforehand.
#pragma once

#include <string_view>

#include "device/device.h"

namespace bandwright::cli {

/// Throws, beginning with `subject`, if `bytes` is more than the device has.
void require_memory(std::string_view subject, double bytes, const internal::Device& device);
void require_host_memory(std::string_view subject, double bytes);

/// In bytes.
struct JobMemory {
  double arrays = 0;   ///< On the device, and on the host too where that has memory of its own.
  double scratch = 0;  ///< On the device.
  double host_only = 0;
};

void require_job_memory(std::string_view subject, const internal::Device& device, const JobMemory& job);

}  // namespace bandwright::cli
