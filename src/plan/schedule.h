// A job as plain data: the arrays that it needs and the passes that run over them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/integers.h"
#include "plan/launch.h"
#include "plan/pass.h"

namespace bandwright::internal {

/// An index into `Schedule::arrays`, or one of the caller's two operands.
using ArrayId = int;
constexpr ArrayId kJobInput = -1;
constexpr ArrayId kJobOutput = -2;

struct Array {
  enum class Kind : std::uint8_t {
    constant,  ///< Filled once, from `contents` or by a set-up step, and shared by all queues.
    samples,   ///< Scratch that moves along the time line with each run.
    ring,      ///< Scratch that keeps blocks from one run to the next.
  };

  Kind kind = Kind::constant;
  Index lines = 1;
  Index length = 0;  ///< Elements a line.
  Index element_bytes = 1;
  Index lead = 0;  ///< For `samples`: how many frames before a run's first it holds.
  std::shared_ptr<const std::vector<std::byte>> contents;

  [[nodiscard]] std::size_t bytes() const { return static_cast<std::size_t>(lines * length * element_bytes); }
};

struct Step {
  Pass pass;
  ArrayId input = kJobInput;
  ArrayId output = kJobOutput;
  Index lines = 0;
  Index hop = 0;
  Index lead = 0;  ///< Frames before a run's first that later steps need from this one, to a whole hop.
  double gain = 1;
  std::optional<ArrayId> routes;
  std::optional<ArrayId> terms;
  std::optional<ArrayId> filters;
};

struct Schedule {
  std::vector<Array> arrays;
  /// Run once, over one block, from constant arrays to others. What only they use is then freed.
  std::vector<Step> setup;
  std::vector<Step> steps;

  Index inputs = 0;
  Index outputs = 0;
  SampleFormat input_format = SampleFormat::f32;
  SampleFormat output_format = SampleFormat::f32;

  Index hop = 1;             ///< A run begins at a multiple of this.
  Index chunk = 0;           ///< The frames, a multiple of `hop`, that the scratch arrays hold.
  Index history = 0;         ///< Input frames before its first that a run reads.
  Index recent_history = 0;  ///< The same, for a run that continues the one before.

  ArrayId add(Array array);
};

Schedule without_contents(Schedule schedule);

/// The passes, one a line, for people.
std::vector<std::string> describe(const Schedule& schedule);

}  // namespace bandwright::internal
