// The passes that take paths through the FFT.
#pragma once

#include <span>

#include "audio/partitioning.h"
#include "plan/schedule.h"

namespace bandwright::internal {

/// Where some steps read and write.
struct Ends {
  ArrayId input = kJobInput;
  ArrayId output = kJobOutput;
  Index lead = 0;  ///< Frames of the output that are wanted before a run's first.
};

/// Whether the frames that a run of the schedule wants always begin with a block of this hop.
inline bool begins_on_block(const Schedule& schedule, Index lead, Index hop) {
  return schedule.hop % hop == 0 && lead % hop == 0;
}

/// The schedule's hop and chunk are settled.
void add_spectral_steps(Schedule& schedule, std::span<const Path> paths, const Partitioning& partitioning,
                        Precision precision, const Ends& ends);

}  // namespace bandwright::internal
