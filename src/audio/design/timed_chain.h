// Which frames of a convolution make the output.
#pragma once

#include <cstdint>
#include <optional>

#include "audio/chain.h"
#include "core/integers.h"
#include "run/stream.h"

namespace bandwright::internal {

enum class Length : std::uint8_t {
  full,     ///< The whole causal convolution.
  input,    ///< Its first frames, as many as the input has.
  aligned,  ///< As many, after the filters' latency.
};

/// A chain, and where its result lies in time.
struct TimedChain {
  Chain chain;
  Index look_ahead = 0;  ///< Frames by which every path is late, so that interpolators can be causal.
  Index latency = 0;     ///< The earliest peak among the filters, delays and look-ahead aside.
  Index tail = 0;        ///< Frames that a full convolution has beyond the input's.
};

StreamOptions stream_options_for(const TimedChain& timed, Length length);

/// The first tap of the greatest magnitude. A filter of zeros has none.
std::optional<Index> peak_of(const Fir& filter);

}  // namespace bandwright::internal
