// A transform as plain data: for each axis, the passes that sweep over the array.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "fft/problem.h"
#include "plan/limits.h"
#include "plan/transform_launch.h"

namespace bandwright::internal {

enum class Place : std::uint8_t { input, output, scratch };

/// A table of complex factors, which FftProgram computes.
struct Weights {
  enum class Kind : std::uint8_t {
    line,    ///< One factor for each of `length` points: the product of those below that are set.
    filter,  ///< The spectrum, over `padded` points, with which a chirp transform of `length` convolves.
  };

  Kind kind = Kind::line;
  Index length = 0;
  Index padded = 0;
  bool chirp = false;   ///< exp(-i pi m^2 / length)
  bool cosine = false;  ///< exp(-i pi m / 2 length), and times `first` at m = 0.
  double first = 1;
  /// For a cosine, in place of `first`: times sqrt(1 / 2 length), and at m = 0 sqrt(1 / 4 length). A short
  /// DCT has no room in its error for a separate scale, whose rounding would go the same way at every point.
  bool orthonormal = false;
  bool conjugated = false;  ///< Of the whole product.
  Index offset = 0;         ///< Its place among the sweep's tables, in complex numbers.

  [[nodiscard]] Index size() const { return kind == Kind::line ? length : padded; }
  bool operator==(const Weights&) const = default;
};

/// Of tables that follow one another.
inline Index points_of(const std::vector<Weights>& tables) {
  return tables.empty() ? 0 : tables.back().offset + tables.back().size();
}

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
  std::size_t setup_bytes =
      0;                     ///< At most this much more of the host's memory, while the tables are computed.
  Index work_offset = 0;     ///< The complex numbers of scratch memory that come before the work array.
  std::size_t counters = 0;  ///< The bytes of it that come before those of a TandemLaunch.
};

/// Throws if the device lacks the precision, or the memory for this and one array.
FftSchedule schedule_fft(const FftProblem& problem, const Limits& limits);

/// The passes, one a line, for people.
std::vector<std::string> describe(const FftSchedule& schedule);

}  // namespace bandwright::internal
