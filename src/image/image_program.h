#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "device/device.h"
#include "fft/fft_program.h"
#include "image/image_schedule.h"

namespace bandwright::internal {

/// A filter's schedule made ready on a device: its kernels compiled and its tables filled. Immutable, so any
/// number of queues may run it at once. The device must outlive it.
class ImageProgram {
 public:
  ImageProgram(Device& device, ImageSchedule schedule);

  [[nodiscard]] std::size_t scratch_bytes() const { return schedule_.scratch_bytes; }

  /// Enqueues the filtering of arrays that are laid out as its problem says.
  void run(Queue& queue, Memory input, Memory output, Memory scratch) const;

 private:
  ImageSchedule schedule_;
};

}  // namespace bandwright::internal
