#pragma once

#include <functional>

#include "run/report.h"
#include "run/sink.h"
#include "run/source.h"
#include "run/team_program.h"

namespace bandwright::internal {

struct StreamOptions {
  /// The output is the result's frames from `skip` on, and has as many as the input plus `extra`.
  Index skip = 0;
  Index extra = 0;
  /// The most threads that compute, for a caller that runs several streams at once. 0 is all the device has.
  int threads = 0;
  /// Told the count of frames written so far: in order, from any thread, up to thousands of times a second.
  std::function<void(Index)> progress;
};

/// Sends all of `source` through `program` to `sink`, in constant memory, with the reading, computing
/// and writing of successive chunks overlapped. The team is the program's, or a part of it. Finishing the
/// sink is left to the caller. A result that overflows the arithmetic is an error.
Report stream(const Team& team, TeamProgram& program, Source& source, Sink& sink,
              const StreamOptions& options);

}  // namespace bandwright::internal
