// The three ways to run a matrix of filters.
#pragma once

#include <memory>

#include "audio/convolution_schedule.h"
#include "run/stream.h"
#include "support/signals.h"

namespace bandwright::internal::testing {

/// Limits under which long filters take blocks of at most `rows` rows, of `points` each.
Limits with_split_blocks(Limits limits, int rows, int points);

/// The full result, straight from the passes. Fails the test if they write between or before its lines.
Signal run_passes(Device& device, const Schedule& schedule, const Signal& input, Index frames);

/// Plans the matrix with `block`, runs its passes on noise and checks the full result.
::testing::AssertionResult convolves(Device& device, const FirMatrix& matrix, Precision precision,
                                     Index frames, Index block = 0);

/// The full result from a StreamingConvolver, fed interleaved pieces of random sizes up to `most_frames`.
/// Fails the test unless `block` frames of silence, where that is not 0, come first.
Signal run_in_pieces(const std::shared_ptr<Device>& device, const FirMatrix& matrix, Precision precision,
                     Index block, const Signal& input, Index most_frames);

/// `stream`, with a team of one.
Report stream_alone(Device& device, const Schedule& schedule, Source& source, Sink& sink,
                    const StreamOptions& options = {});

struct StreamJob {
  Precision precision = Precision::float32;
  SampleFormat input_format = SampleFormat::f32;
  Encoding encoding;
  StreamOptions options;
  Index chunk_samples = 0;  ///< In place of the device's, so that a short signal has several chunks.
  bool tells_length = true;
};

struct Streamed {
  Signal output;
  Report report;
};

Streamed run_chain(Device& device, const Chain& chain, const Signal& input, const StreamJob& job);

inline Streamed run_stream(Device& device, const FirMatrix& matrix, const Signal& input,
                           const StreamJob& job) {
  return run_chain(device, {{matrix}}, input, job);
}

}  // namespace bandwright::internal::testing
