#pragma once

#include <cstddef>
#include <memory>
#include <variant>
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
  [[nodiscard]] std::size_t table_bytes() const { return schedule_.table_bytes; }

  /// Enqueues the filtering of arrays that are laid out as its problem says. If that is metered, `meters` has
  /// a Meter for each plane, in the order in which the output's planes lie; the caller clears them.
  void run(Queue& queue, Memory input, Memory output, Memory scratch, Memory meters = {}) const;

 private:
  using Ready = std::variant<std::shared_ptr<const Kernel>, FftProgram>;

  void upload_tables(Device& device);

  ImageSchedule schedule_;
  std::vector<std::vector<Ready>> steps_;  // By round.
  Allocation tables_;
};

}  // namespace bandwright::internal
