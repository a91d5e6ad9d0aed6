#include "run/caller_lines.h"

namespace bandwright::internal {

HostLines host_lines_of(const CallerLines& caller) {
  return {static_cast<std::byte*>(caller.data),
          bytes_of(caller.type),
          caller.lines,
          caller.line_stride,
          caller.frame_stride,
          caller.frames};
}

std::optional<Operand> reach(Device& device, const CallerLines& caller) {
  if (caller.frames.count == 0) return Operand{};
  if (!caller.on_device && !device.limits().shares_host_memory) return std::nullopt;
  return host_lines_of(caller).operand_in(device.wrap(caller.data));
}

}  // namespace bandwright::internal
