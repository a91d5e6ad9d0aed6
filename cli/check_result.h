#pragma once

#include <string>

#include "bandwright/precision.h"
#include "device/device.h"
#include "difference.h"
#include "run/report.h"

namespace bandwright::cli {

/// What `check` found.
struct CheckResult {
  internal::Index size = 0;
  internal::Index batch = 1;
  Precision precision = Precision::float32;
  internal::DeviceInfo device;
  internal::StageTimes times_ms;
  double reference_ms = 0;
  Difference error;

  /// The largest relative error that the project promises for this size and precision.
  [[nodiscard]] double bound() const;
  [[nodiscard]] bool passed() const { return error.relative() <= bound(); }
  [[nodiscard]] double with_copies_ms() const {
    return times_ms.upload + times_ms.compute + times_ms.download;
  }
};

/// "4 lines of 1024 complex points".
std::string describe_lines(internal::Index batch, internal::Index size);

std::string to_text(const CheckResult& result);

}  // namespace bandwright::cli
