// Runs a chain in time with a sound card.
#pragma once

#include <exception>
#include <functional>
#include <string>

#include "live/card.h"
#include "live/relay.h"
#include "run/sink.h"
#include "run/source.h"
#include "run/stream.h"

namespace bandwright::internal {

struct LiveOptions {
  std::string name;  ///< Of the card, for messages.
  int rate = 0;
  StreamOptions frames;                  ///< Its `progress` is called on the caller's thread.
  std::function<bool()> is_interrupted;  ///< Asked many times a second.
};

struct LiveReport {
  Report report;
  Underruns underruns;
  /// What ended the stream before its time: damaged input, a sample that is not finite, or a card that was
  /// lost. The sink has all that came before it.
  std::exception_ptr failure;
};

/// Without a source the input is the card's, and without a sink the output is. It returns when the source has
/// been played to the end of its tail, or soon after an interruption. Finishing the sink is left to the
/// caller.
LiveReport stream_live(Card& card, LiveChain& chain, Source* source, Sink* sink, const LiveOptions& options);

}  // namespace bandwright::internal
