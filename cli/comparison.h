#pragma once

#include <optional>
#include <string>

#include "device/device.h"
#include "difference.h"
#include "run/report.h"

namespace bandwright::cli {

/// What `compare` found.
struct Comparison {
  std::string first;  ///< The files' descriptions.
  std::string second;
  double tolerance = 0;
  double fraction = 0;
  std::optional<Difference> difference;  ///< Absent if the shapes differ.
  internal::DeviceInfo device;
  internal::StageTimes times_ms;

  [[nodiscard]] bool passed() const;
};

std::string to_text(const Comparison& comparison);

}  // namespace bandwright::cli
