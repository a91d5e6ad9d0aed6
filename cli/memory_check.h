// Linux grants more memory than it has, and kills the process that uses it. So sizes are refused beforehand.
#pragma once

#include <string_view>

#include "device/device.h"

namespace bandwright::cli {

/// Throws, beginning with `subject`, if `bytes` is more than the device has.
void require_memory(std::string_view subject, double bytes, const internal::Device& device);
void require_host_memory(std::string_view subject, double bytes);

}  // namespace bandwright::cli
