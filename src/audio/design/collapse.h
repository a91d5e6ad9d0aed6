// A pipeline as a job for the convolver, or as plain filters.
#pragma once

#include "audio/design/pipeline.h"
#include "audio/design/timed_chain.h"
#include "audio/design/ways.h"
#include "bandwright/precision.h"

namespace bandwright::internal {

struct CollapseOptions {
  Precision precision = Precision::float32;  ///< Recursions are followed until they are below it.
  double gain = 1;  ///< For all outputs: after their limiters, and before their dither.
};

/// Gives each dither a noise of its own, as `collapse` does.
void separate_noises(Chain& chain);

/// One link for each shaper that depends on another through a filter or a mixer, and no more. The latency and
/// the tail are those of the pipeline without its shapers, and a muted channel still counts in them.
TimedChain collapse(const Pipeline& pipeline, const CollapseOptions& options);

/// Of the pipeline without its shapers: a way for each output, with a channel for each input. That is empty
/// where the input does not reach the output.
WayResponses impulse_responses(const Pipeline& pipeline, const CollapseOptions& options);

}  // namespace bandwright::internal
