#pragma once

#include <string>
#include <vector>

#include "device/device.h"
#include "filter_report.h"

namespace bandwright::cli {

/// What `--explain` tells.
struct Explanation {
  std::string input;
  std::string output;
  internal::DeviceInfo device;
  std::string reason;  ///< Why that device.
  Precision precision = Precision::float32;
  std::vector<std::string> passes;
  std::vector<FilterReport> filters;
};

std::string to_text(const Explanation& explanation);

}  // namespace bandwright::cli
