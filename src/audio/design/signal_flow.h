// What reaches each output of a pipeline, as sums of branches from its inputs and from its shapers.
#pragma once

#include <cstddef>
#include <vector>

#include "audio/design/pipeline.h"
#include "audio/design/response_store.h"

namespace bandwright::internal {

/// The sum of some branches, then through some shapers. A muted branch has gain 0.
struct Signal {
  std::vector<Branch> branches;
  std::vector<Shaper> shapers;
};

struct SignalFlow {
  /// What `Branch::source` counts: the inputs, which have no branches, and then the results of shapers. Each
  /// has only earlier ones as its own sources.
  std::vector<Signal> sources;
  std::vector<Signal> outputs;
};

enum class Shapers : bool { left_out, kept };

/// `gain` is for all outputs. It comes after their limiters, and before their dither.
SignalFlow trace(const Pipeline& pipeline, double gain, Shapers shapers, ResponseStore& store);

}  // namespace bandwright::internal
