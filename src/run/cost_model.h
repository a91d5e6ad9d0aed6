// Guesses the time of a whole job from file to file. docs/devices.md has the model.
#pragma once

#include <functional>
#include <limits>

#include "plan/limits.h"
#include "plan/workload.h"

namespace bandwright::internal {

struct FileLoad {
  double bytes = 0;  ///< Of its samples, which is also what crosses the bus.
  bool is_compressed = false;
};

/// Where pieces are delivered in order, what a GPU has for going on while an earlier one is elsewhere.
struct RoomAhead {
  double pieces = std::numeric_limits<double>::infinity();
  double spare_bytes = 0;  ///< What it pins to hold them all, beyond what it needs alone.
};

struct JobSketch {
  /// Throws if a device with these limits cannot do the job.
  std::function<Workload(const Limits&)> workload;
  FileLoad input;
  FileLoad output;
  int files_at_once = 1;
  bool has_chunks = true;  ///< Or else reading, computing and writing follow one another.
  double pieces = 1;       ///< That devices can share out: its chunks, or a batch's files.
  RoomAhead room;
};

double cpu_milliseconds(const JobSketch& job, const Workload& workload, const Limits& cpu);
/// For one of the job's pieces.
double cpu_piece_milliseconds(const JobSketch& job, const Workload& workload, const Limits& cpu);

struct GpuState {
  bool is_open = false;
  int kernels_to_compile = 0;
};

double gpu_milliseconds(const JobSketch& job, const Workload& workload, const Limits& gpu,
                        const GpuState& state);

/// How much later an open GPU finishes with a helper that takes `piece_ms` for each piece. Negative if
/// sooner.
double helper_delay_milliseconds(const JobSketch& job, const Workload& workload, const Limits& gpu,
                                 int kernels_to_compile, double piece_ms);

}  // namespace bandwright::internal
