#include "run/stream.h"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "core/fail.h"
#include "core/stopwatch.h"
#include "run/chunk_reader.h"
#include "run/sound_crew.h"

namespace bandwright::internal {
namespace {

void add_meters(const std::vector<Meter>& meters, Report& report) {
  for (std::size_t line = 0; line < meters.size(); ++line) {
    if (!std::isfinite(meters[line].peak)) {
      fail(ErrorCode::invalid_data,
           "output channel {} overflows the arithmetic; lower the input, the filter or the gain", line + 1);
    }
    report.peaks[line] = std::max<double>(report.peaks[line], meters[line].peak);
    report.clipped[line] += meters[line].clipped;
  }
}

class Stream final : public ChunkedJob {
 public:
  Stream(const Team& team, TeamProgram& program, Source& source, Sink& sink, const StreamOptions& options)
      : team_(team),
        program_(program),
        source_(source),
        sink_(sink),
        options_(options),
        reader_(source, options.skip, options.extra),
        crews_(team) {}

  Report run() {
    const Stopwatch stopwatch;
    report_.peaks.resize(outputs_);
    report_.clipped.resize(outputs_);
    report_.devices = run_chunks(team_, *this);
    report_.frames_read = reader_.frames_read();
    report_.times_ms.total = stopwatch.milliseconds();
    return report_;
  }

  [[nodiscard]] std::optional<Index> work() const override {
    const std::optional<Index> frames = source_.shape().frames;
    return frames ? std::optional((*frames + options_.extra) * outputs_) : std::nullopt;
  }

  Crew prepare(Device& device) override {
    StageTimes times;
    const Program& program = program_.program(device, times);
    std::optional<Index> frames = source_.shape().frames;
    if (frames) *frames += options_.skip + options_.extra;
    const SoundDemand demand{.frames = frames, .threads = options_.threads, .is_shared = team_.is_shared()};
    const std::scoped_lock lock(preparing_);
    report_.times_ms.compile += times.compile;
    return crews_[device].emplace(program, program_.chunk_size(device), demand).crew();
  }

  std::unique_ptr<Slot> make_slot(Device& device) override {
    return std::make_unique<Buffers>(*this, device);
  }

  void interrupt() noexcept override { source_.interrupt(); }

 private:
  class Buffers final : public Slot {
   public:
    Buffers(Stream& stream, Device& device)
        : stream_(stream),
          size_(stream.program_.chunk_size(device)),
          input_(device.borrow(MemoryKind::staging, size_.input_bytes())),
          output_(device.borrow(MemoryKind::staging, size_.output_bytes())) {}

    Index read() override {
      const Stopwatch stopwatch;
      chunk_ = stream_.reader_.read(size_, static_cast<std::byte*>(input_.get())).value_or(SoundChunk{});
      stream_.report_.times_ms.read += stopwatch.milliseconds();
      return chunk_.output.count * stream_.outputs_;
    }

    void compute(const Seat& seat) override {
      result_ = stream_.crews_[seat.device].value().worker(seat).compute(chunk_.input, output());
    }

    void deliver() override { stream_.write(output(), result_); }

   private:
    [[nodiscard]] HostLines output() const {
      return HostLines::dense(static_cast<std::byte*>(output_.get()), bytes_of(size_.schedule.output_format),
                              stream_.outputs_, chunk_.output, /*interleaved=*/true);
    }

    Stream& stream_;
    ChunkSize size_;
    Allocation input_;
    Allocation output_;
    SoundChunk chunk_;
    ChunkResult result_;
  };

  void write(const HostLines& output, const ChunkResult& result) {
    add_meters(result.meters, report_);
    StageTimes& times = report_.times_ms;
    times.upload += result.times_ms.upload;
    times.compute += result.times_ms.compute;
    times.download += result.times_ms.download;
    const Stopwatch stopwatch;
    sink_.write({output.data, output.dense_bytes()});
    times.write += stopwatch.milliseconds();
    report_.frames_written += output.frames.count;
    if (options_.progress) options_.progress(report_.frames_written);
  }

  const Team& team_;
  TeamProgram& program_;
  Source& source_;
  Sink& sink_;
  const StreamOptions& options_;
  Index outputs_ = program_.schedule(team_.lead()).outputs;
  ChunkReader reader_;
  PerDevice<std::optional<SoundCrew>> crews_;
  std::mutex preparing_;
  Report report_;  // Preparing, reading and writing each have their own fields.
};

}  // namespace

Report stream(const Team& team, TeamProgram& program, Source& source, Sink& sink,
              const StreamOptions& options) {
  return Stream(team, program, source, sink, options).run();
}

}  // namespace bandwright::internal
