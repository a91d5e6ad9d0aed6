#include "support/jobs.h"

#include <algorithm>
#include <random>

#include "audio/paths.h"
#include "audio/streaming_convolver.h"
#include "run/workspace.h"
#include "support/memory_streams.h"

namespace bandwright::internal::testing {
namespace {

// Odd, so that no line is aligned.
constexpr Index kGap = 7;
constexpr double kSentinel = 12345;

/// One line of all the signal's channels, each after a gap.
Signal with_gaps(const Signal& signal) {
  Signal line{1, signal.channels * (signal.frames + kGap)};
  std::ranges::fill(line.samples, kSentinel);
  for (Index channel = 0; channel < signal.channels; ++channel) {
    for (Index frame = 0; frame < signal.frames; ++frame) {
      line.at(0, channel * (signal.frames + kGap) + kGap + frame) = signal.at(channel, frame);
    }
  }
  return line;
}

Signal without_gaps(const Signal& line, Index channels) {
  Signal signal{channels, line.frames / channels - kGap};
  for (Index i = 0; i < line.frames; ++i) {
    const Index frame = i % (signal.frames + kGap) - kGap;
    if (frame >= 0) {
      signal.at(i / (signal.frames + kGap), frame) = line.at(0, i);
    } else {
      EXPECT_EQ(line.at(0, i), kSentinel) << "something wrote outside a line";
    }
  }
  return signal;
}

Operand gapped(const Allocation& memory, Index frames) {
  return {.memory = {memory.get()}, .offset = kGap, .line_stride = frames + kGap, .frames = {0, frames}};
}

CallerLines piece_of(std::vector<std::byte>& bytes, Precision type, Index lines, Span frames) {
  return {.data = bytes.data() + frames.first * lines * bytes_of(type),
          .type = type,
          .lines = lines,
          .line_stride = 1,
          .frame_stride = lines,
          .frames = {0, frames.count}};
}

}  // namespace

Limits with_split_blocks(Limits limits, int rows, int points) {
  limits.float32 = limits.float64 = {.smallest = 2 * points,  // Which leaves no length to use unsplit.
                                     .largest_fast = points,
                                     .largest = points,
                                     .fast_row = points,
                                     .fast_column = rows,
                                     .block_per_tap = 6,
                                     .longest_column = rows};
  limits.chunk_points = 1;
  return limits;
}

Signal run_passes(Device& device, const Schedule& schedule, const Signal& input, Index frames) {
  Signal unwritten{schedule.outputs, frames};
  std::ranges::fill(unwritten.samples, kSentinel);
  const std::vector<std::byte> input_bytes = to_frames(with_gaps(input), schedule.input_format);
  std::vector<std::byte> output_bytes = to_frames(with_gaps(unwritten), schedule.output_format);
  const Allocation from = device.allocate(input_bytes.size());
  const Allocation to = device.allocate(output_bytes.size());

  const Program program(device, schedule);
  Workspace workspace(program, {});
  workspace.queue().upload(input_bytes, {from.get()});
  workspace.queue().upload(output_bytes, {to.get()});
  workspace.run(gapped(from, input.frames), gapped(to, frames), {0, frames}, Continuity::fresh);
  workspace.queue().download({to.get()}, output_bytes);
  workspace.queue().wait();
  return without_gaps(from_frames(output_bytes, 1, schedule.output_format), schedule.outputs);
}

::testing::AssertionResult convolves(Device& device, const FirMatrix& matrix, Precision precision,
                                     Index frames, Index block) {
  const Signal input = noise(static_cast<Index>(matrix.inputs), frames, precision);
  const Schedule schedule = schedule_convolution(matrix, precision, block, device.limits());
  return is_convolution(run_passes(device, schedule, input, frames + tail_of(matrix)), matrix, input,
                        precision)
         << " from " << describe(schedule).front();
}

Signal run_in_pieces(const std::shared_ptr<Device>& device, const FirMatrix& matrix, Precision precision,
                     Index block, const Signal& input, Index most_frames) {
  StreamingConvolver convolver(device, matrix, precision, block, std::nullopt);
  EXPECT_EQ(convolver.latency(), block > 0 ? block : convolver.latency());
  const Index outputs = convolver.outputs();
  const Index total = input.frames + convolver.latency() + convolver.tail();
  std::vector<std::byte> from = to_frames(input, format_of(precision));
  std::vector<std::byte> to(total * outputs * bytes_of(precision), std::byte{0xFF});

  std::mt19937 random(most_frames);
  for (Index done = 0; done < total;) {
    const Span piece = intersect({done, static_cast<Index>(random() % (most_frames + 1))},
                                 {0, done < input.frames ? input.frames : total});
    if (done < input.frames) {
      convolver.process(piece_of(from, precision, input.channels, piece),
                        piece_of(to, precision, outputs, piece));
    } else {
      EXPECT_EQ(convolver.flush(piece_of(to, precision, outputs, piece)), piece.count);
    }
    done += piece.count;
  }

  const Index latency_bytes = convolver.latency() * outputs * bytes_of(precision);
  EXPECT_EQ(std::count(to.begin(), to.begin() + latency_bytes, std::byte{0}), latency_bytes);
  to.erase(to.begin(), to.begin() + latency_bytes);
  return from_frames(to, outputs, format_of(precision));
}

Report stream_alone(Device& device, const Schedule& schedule, Source& source, Sink& sink,
                    const StreamOptions& options) {
  const Team team = Team::of(device);
  TeamProgram program(team, [&](const Limits& /*limits*/) { return schedule; });
  return stream(team, program, source, sink, options);
}

Streamed run_chain(Device& device, const Chain& chain, const Signal& input, const StreamJob& job) {
  MemorySource source(input, job.input_format, job.tells_length);
  MemorySink sink;
  Limits limits = device.limits();
  if (job.chunk_samples > 0) limits.chunk_samples = job.chunk_samples;
  const Schedule schedule = schedule_stream(chain, job.precision, source.shape(), job.encoding, limits);
  Report report = stream_alone(device, schedule, source, sink, job.options);
  return {from_frames(sink.bytes(), schedule.outputs, job.encoding.format), std::move(report)};
}

}  // namespace bandwright::internal::testing
