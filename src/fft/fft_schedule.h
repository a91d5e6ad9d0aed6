// A transform as plain data: for each axis, the passes that sweep over the array.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "fft/problem.h"
#include "fft/weights.h"
#include "plan/limits.h"
#include "plan/transform_launch.h"

namespace bandwright::internal {

enum class Place : std::uint8_t { input, output, scratch };

/// What a step reads or writes. The work array is in the scratch memory, and every chunk reuses it.
enum class Role : std::uint8_t { source, target, work };

struct FftStep {
  TransformPass pass;
  LineGeometry geometry;  ///< Of a whole chunk.
  Role from = Role::source;
  Role to = Role::target;
  int chunked_axis = -1;  ///< Which of the geometry's axes the sweep's last loop steps along, if any.
};

/// An axis of the batch that the host loops over.
struct BatchLoop {
  Index count = 1;
  Index step = 1;  ///< Lines at a time.
  Index input_stride = 0;
  Index output_stride = 0;
};

/// The transform along one axis. Each chunk of the batch goes through all the steps in turn.
struct Sweep {
  Place source = Place::input;
  Place target = Place::output;
  std::vector<FftStep> steps;
  std::vector<BatchLoop> loops;  ///< Outermost first. Only the last may have a step other than 1.
  std::vector<Weights> weights;
  TandemPass tandem;  ///< The first steps, as many as it has links, run as this.
};

/// What a device compiles for it.
std::vector<Pass> passes_of(const Sweep& sweep);

struct FftSchedule {
  Precision precision = Precision::float32;
  std::vector<Sweep> sweeps;
  std::size_t scratch_bytes = 0;
  std::size_t table_bytes = 0;
  /// At most this much more of the host's memory, while the tables are computed.
  std::size_t setup_bytes = 0;
  Index work_offset = 0;  ///< The complex numbers of scratch memory that come before the work array.
  Index work_points = 0;

  /// The bytes of scratch memory before a TandemLaunch's counters, which follow the work array.
  [[nodiscard]] std::size_t counters() const {
    return (work_offset + work_points) * element_bytes(Storage::interleaved, precision);
  }
};

/// Throws if the device lacks the precision, or the memory for this and one array.
FftSchedule schedule_fft(const FftProblem& problem, const Limits& limits);

/// The passes, one a line, for people.
std::vector<std::string> describe(const FftSchedule& schedule);

}  // namespace bandwright::internal
