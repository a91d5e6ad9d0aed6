// Turns a matrix of filters into the passes of a low-latency convolver, for a StagedWorkspace to run.
#pragma once

#include "bandwright/fir.h"
#include "plan/limits.h"
#include "plan/schedule.h"

namespace bandwright::internal {

/// The latest frames of each input. A line holds them twice over, so that they are contiguous somewhere.
constexpr ArrayId kInputRing = 0;
/// Parts of the outputs, computed ahead of time. A line has room for two of the longest hops.
constexpr ArrayId kPartRing = 1;

/// From contiguous lines of reals to the same, with a hop of `block`, at most `kLongestStagedBlock`.
///
/// The first step copies the input to its ring. Each stage then has two: its inputs to a ring of spectra,
/// and sums of products from there to parts. The last steps mix the parts, and the paths that need no FFT.
Schedule schedule_stages(const FirMatrix& matrix, Precision precision, Index block, const Limits& limits);

}  // namespace bandwright::internal
