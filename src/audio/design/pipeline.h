// Mixers and filters in a row, as a loudspeaker's configuration describes them.
#pragma once

#include <cstddef>
#include <string>
#include <variant>
#include <vector>

#include "audio/design/recursion.h"
#include "bandwright/fir.h"
#include "plan/shaper.h"

namespace bandwright::internal {

/// All of these in series.
struct LinearFilter {
  double gain = 1;
  double delay = 0;  ///< In frames.
  Fir taps = {1};
  Index lead = 0;  ///< How many of the taps lie before time 0.
  std::vector<Recursion> sections;
};

struct NamedFilter {
  std::string name;                           ///< What a message about it begins with.
  std::variant<LinearFilter, Shaper> action;  ///< A shaper's `line` and `noise` are not used.
};

struct FilterStep {
  std::size_t filter = 0;  ///< An index into `Pipeline::filters`.
  std::vector<std::size_t> channels;
};

/// An output that nothing feeds is silent.
struct MixerStep {
  struct Feed {
    std::size_t input = 0;
    std::size_t output = 0;
    double gain = 1;
  };

  std::size_t outputs = 0;
  std::vector<Feed> feeds;
};

/// Each step names only channels that the steps before it leave.
struct Pipeline {
  std::size_t inputs = 0;
  std::vector<NamedFilter> filters;
  std::vector<std::variant<FilterStep, MixerStep>> steps;
};

}  // namespace bandwright::internal
