#pragma once

#include <cstddef>
#include <functional>
#include <limits>
#include <memory>
#include <variant>
#include <vector>

#include "device/device.h"
#include "fft/fft_program.h"
#include "image/image_schedule.h"

namespace bandwright::internal {

/// All that `normalize` needs to know of some planes.
struct LevelRange {
  double lowest = std::numeric_limits<double>::infinity();
  double highest = -std::numeric_limits<double>::infinity();
  double input_sum = 0;
  Index pixels = 0;

  LevelRange& operator+=(const LevelRange& other);
};

/// Hears what share of an iterative filter is done, which makes the call wait for the device as it goes.
using ImageProgress = std::function<void(double share)>;

struct ImageRun {
  /// For a metered problem, a Meter for each plane, which the caller clears. They are in the order in which
  /// the output's planes lie; or its volumes, and then by plane.
  Memory meters;
  const LevelRange* range = nullptr;  ///< To normalise with, in place of these planes' own.
  ImageProgress progress;
};

/// A filter's schedule made ready on a device: its kernels compiled and its tables filled. Immutable, so any
/// number of queues may run it at once. The device must outlive it.
class ImageProgram {
 public:
  ImageProgram(Device& device, ImageSchedule schedule);

  [[nodiscard]] std::size_t scratch_bytes() const { return schedule_.scratch_bytes; }
  [[nodiscard]] std::size_t table_bytes() const { return schedule_.table_bytes; }

  /// Enqueues the filtering of arrays that are laid out as its problem says.
  void run(Queue& queue, Memory input, Memory output, Memory scratch, const ImageRun& options = {}) const;

  /// For a problem that normalises: filters, writes nothing, and waits.
  LevelRange measure(Queue& queue, Memory input, Memory scratch, const ImageProgress& progress = {}) const;

 private:
  class Call;
  using Ready = std::variant<std::shared_ptr<const Kernel>, FftProgram>;

  void upload_tables(Device& device);

  ImageSchedule schedule_;
  std::vector<std::vector<std::vector<Ready>>> ready_;  // By round, stage and step.
  Allocation tables_;
};

}  // namespace bandwright::internal
