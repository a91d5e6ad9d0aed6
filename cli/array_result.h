#pragma once

#include <string>

#include "bandwright/precision.h"
#include "device/device.h"
#include "files/npy_header.h"
#include "run/report.h"

namespace bandwright::cli {

/// What `fft` did.
struct ArrayResult {
  std::string name;
  internal::NpyHeader array;
  Precision precision = Precision::float32;
  internal::DeviceInfo device;
  internal::StageTimes times_ms;
};

/// "in.npy: float32 of shape (3, 4)".
std::string describe_array(const std::string& name, const internal::NpyHeader& array);

std::string to_text(const ArrayResult& result);

}  // namespace bandwright::cli
