#pragma once

#include <optional>

#include "device/device.h"
#include "run/host_lines.h"

namespace bandwright::internal {

/// Lines of floats or doubles that the caller owns. Strides count samples.
struct CallerLines {
  void* data = nullptr;
  Precision type = Precision::float32;
  bool on_device = false;
  Index lines = 0;
  Index line_stride = 0;
  Index frame_stride = 1;
  Span frames;  ///< Where they lie on the time line.
};

HostLines host_lines_of(const CallerLines& caller);

/// The caller's memory as an operand, if passes can reach it.
std::optional<Operand> reach(Device& device, const CallerLines& caller);

}  // namespace bandwright::internal
