// Each worker reads a chunk, computes it and writes it, so that the samples stay in one core's cache.
// Reads and writes take turns, in order; everything else overlaps.
#include "run/stream.h"

#include <algorithm>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "core/stopwatch.h"
#include "run/chunk_reader.h"
#include "run/chunk_worker.h"
#include "run/turnstile.h"

namespace bandwright::internal {
namespace {

// One to read, one on the device, one to write.
constexpr Index kOverlapWorkers = 3;
// More than this only wait for the writer.
constexpr Index kMostWorkers = 16;
constexpr std::size_t kWorkersBytes = std::size_t{96} << 20;
// Below this, waking other threads for a chunk takes longer than the work.
constexpr Index kSamplesWorthSharing = Index{1} << 14;

Index count_workers(const Limits& limits, const Schedule& schedule, std::optional<Index> frames) {
  Index workers = kOverlapWorkers;
  if (limits.shares_host_memory) {
    const auto affordable = static_cast<Index>(kWorkersBytes / ChunkWorker::footprint(schedule));
    workers = std::min<Index>(limits.threads, std::clamp<Index>(affordable, 2, kMostWorkers));
  }
  return frames ? std::clamp<Index>(divide_up(*frames, schedule.chunk), 1, workers) : workers;
}

/// Whether threads beyond the workers' own should help with chunks.
bool wants_helpers(const Limits& limits, const Schedule& schedule, Index workers) {
  return workers < limits.threads &&
         schedule.chunk * std::max(schedule.inputs, schedule.outputs) >= kSamplesWorthSharing;
}

class Stream {
 public:
  Stream(const Program& program, Source& source, Sink& sink, const StreamOptions& options, Report& report)
      : program_(program),
        source_(source),
        sink_(sink),
        options_(options),
        report_(report),
        reader_(source, program.schedule(), options.skip, options.extra) {}

  void run(std::optional<Index> frames) {
    Limits limits = program_.device().limits();
    Index count = count_workers(limits, program_.schedule(), frames);
    if (options_.threads > 0 && options_.threads < limits.threads) {
      count = std::min<Index>(count, options_.threads);
      limits.threads = static_cast<int>(count);
    }
    // A queue with helpers holds scratch for each, and they serve one queue at a time, so only one gets them.
    const bool helped = wants_helpers(limits, program_.schedule(), count);
    // They last until all have finished, since each chunk's history comes from another's buffer.
    std::vector<std::unique_ptr<ChunkWorker>> workers(count);
    for (Index i = 0; i < count; ++i) {
      workers[i] = std::make_unique<ChunkWorker>(program_, QueueOptions{.single_threaded = i > 0 || !helped});
    }
    {
      std::vector<std::jthread> threads;
      for (Index i = 1; i < count; ++i) threads.emplace_back([&, i] { work(*workers[i]); });
      work(*workers.front());
    }
    if (failure_) std::rethrow_exception(failure_);
    report_.frames_read = reader_.frames_read();
  }

 private:
  struct Ticket {
    Chunk chunk;
    std::uint32_t turn = 0;
  };

  void work(ChunkWorker& worker) noexcept {
    try {
      while (const std::optional<Ticket> ticket = read(worker)) {
        const std::span<const std::byte> output = worker.compute(ticket->chunk);
        if (!writing_.wait_for(ticket->turn)) return;
        worker.add_to(report_);
        write(output, ticket->chunk.output.count);
        writing_.next();
      }
    } catch (...) {
      abandon();
    }
  }

  std::optional<Ticket> read(ChunkWorker& worker) {
    const std::scoped_lock lock(reading_);
    if (failed_) return std::nullopt;
    try {
      const Stopwatch stopwatch;
      const std::optional<Chunk> chunk = reader_.read(worker.input());
      report_.times_ms.read += stopwatch.milliseconds();
      if (chunk) return Ticket{*chunk, next_turn_++};
    } catch (...) {
      abandon();  // Under the lock, so that a source that has failed is not read again.
    }
    return std::nullopt;
  }

  void write(std::span<const std::byte> output, Index frames) {
    const Stopwatch stopwatch;
    sink_.write(output);
    report_.times_ms.write += stopwatch.milliseconds();
    report_.frames_written += frames;
    if (options_.progress) options_.progress(report_.frames_written);
  }

  /// Keeps the first exception, which is the cause of any others.
  void abandon() noexcept {
    if (failed_.exchange(true)) return;
    failure_ = std::current_exception();
    writing_.close();
    source_.interrupt();
  }

  const Program& program_;
  Source& source_;
  Sink& sink_;
  const StreamOptions& options_;
  Report& report_;  // Its reading time is guarded by `reading_`, and the rest by `writing_`.

  std::mutex reading_;
  ChunkReader reader_;
  std::uint32_t next_turn_ = 0;
  Turnstile writing_;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
};

}  // namespace

Report stream(Device& device, const Schedule& schedule, Source& source, Sink& sink,
              const StreamOptions& options) {
  const Stopwatch stopwatch;
  const Program program(device, schedule);
  const double compile_ms = stopwatch.milliseconds();
  Report report = stream(program, source, sink, options);
  report.times_ms.compile = compile_ms;
  report.times_ms.total += compile_ms;
  return report;
}

Report stream(const Program& program, Source& source, Sink& sink, const StreamOptions& options) {
  const Stopwatch stopwatch;
  const DeviceInfo& device = program.device().info();
  Report report{.devices = {{.id = device.id, .name = device.name, .share = 1}},
                .peaks = std::vector<double>(program.schedule().outputs),
                .clipped = std::vector<Index>(program.schedule().outputs)};
  std::optional<Index> frames = source.shape().frames;
  if (frames) *frames += options.skip + options.extra;
  Stream(program, source, sink, options, report).run(frames);
  report.times_ms.total = stopwatch.milliseconds();
  return report;
}

}  // namespace bandwright::internal
