// Deals the work of the stages out over the beats, so that no beat has much more than the mean.
#pragma once

#include <cstddef>
#include <vector>

#include "run/program.h"

namespace bandwright::internal {

/// One route of a spectral step.
struct Task {
  std::size_t step = 0;
  Index route = 0;
  double cost = 0;
};

/// The tasks of each beat, in order. They repeat with the longest hop.
using Timetable = std::vector<std::vector<Task>>;

/// For a program of `schedule_stages` on the CPU. Beat 0 is the one whose block completes every hop.
Timetable make_timetable(const Program& program);

}  // namespace bandwright::internal
