// Between the caller's arrays, wherever they lie, and contiguous lines of reals on a device.
#pragma once

#include <array>
#include <memory>

#include "device/device.h"
#include "run/caller_lines.h"
#include "run/transfer_buffer.h"

namespace bandwright::internal {

class Port {
 public:
  /// For up to `most_samples`, over all lines, in a call.
  Port(Device& device, Precision precision, Index most_samples);

  /// Throws if `take` or `give` would refuse the array, so that a call can fail before it changes anything.
  void check(const CallerLines& caller) const;

  /// Fills `frames` of `to`, with zeros where the caller has none.
  void take(Queue& queue, const CallerLines& from, const Operand& to, Span frames);
  /// Fills those of `frames` that the caller has.
  void give(Queue& queue, const Operand& from, const CallerLines& to, Span frames);

 private:
  struct Converters {
    std::shared_ptr<const Kernel> decode;
    std::shared_ptr<const Kernel> encode;
  };

  [[nodiscard]] const Converters& converters_for(Precision type) const;

  Device& device_;
  std::array<Converters, 2> converters_;  // By the caller's type.
  TransferBuffer staging_;
};

}  // namespace bandwright::internal
