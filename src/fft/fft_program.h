#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "device/device.h"
#include "fft/fft_schedule.h"
#include "fft/shared_weights.h"

namespace bandwright::internal {

/// A transform's schedule made ready on a device: its kernels compiled and its tables filled. Immutable, so
/// any number of queues may run it at once. The device must outlive it.
class FftProgram {
 public:
  FftProgram(Device& device, FftSchedule schedule, SharedWeights* shared = nullptr);

  [[nodiscard]] const FftSchedule& schedule() const { return schedule_; }
  [[nodiscard]] std::size_t scratch_bytes() const { return schedule_.scratch_bytes; }
  [[nodiscard]] std::size_t table_bytes() const { return schedule_.table_bytes; }

  /// Enqueues the transform of arrays that are laid out as its problem says.
  void run(Queue& queue, const Parts& input, const Parts& output, Memory scratch) const;

 private:
  FftSchedule schedule_;
  std::vector<std::vector<std::shared_ptr<const Kernel>>> kernels_;  // By sweep, as `passes_of` lists them.
  std::vector<Allocation> tables_;                                   // By sweep.
};

}  // namespace bandwright::internal
