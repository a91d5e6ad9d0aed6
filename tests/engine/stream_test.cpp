// Streams on many threads: order, repeatability and failure.
#include <gmock/gmock.h>

#include <atomic>

#include "audio/paths.h"
#include "bandwright/error.h"
#include "device/forwarding_device.h"
#include "run/program.h"
#include "run/registry.h"
#include "support/jobs.h"
#include "support/memory_streams.h"

namespace bandwright::internal::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

FirMatrix ways() { return fan_out({random_filter(300, 1), random_filter(300, 2)}, 2); }

Signal music() { return noise(2, 400000, Precision::float32); }

void stream_on(int threads, Source& source, Sink& sink) {
  const auto device = open_device("cpu", {.threads = threads}).device;
  stream_alone(*device, schedule_stream({{ways()}}, Precision::float32, source.shape(), {}, device->limits()),
               source, sink);
}

TEST(StreamThreads, DoNotChangeAByte) {
  const auto on = [](int threads) {
    std::vector<Index> progress;
    const StreamJob job{.encoding = {SampleFormat::s16, Clip::hard, Dither::tpdf},
                        .options = {.progress = [&](Index frames) { progress.push_back(frames); }}};
    Signal output = run_stream(*open_device("cpu", {.threads = threads}).device, ways(), music(), job).output;
    EXPECT_TRUE(std::ranges::is_sorted(progress));
    EXPECT_EQ(progress.back(), output.frames);
    return output;
  };
  const Signal alone = on(1);
  for (const int threads : {2, 5, 40}) EXPECT_TRUE(on(threads) == alone) << threads;
}

/// A CPU that counts the queues which have all its threads, and so scratch for them all.
class CountingDevice final : public ForwardingDevice {
 public:
  explicit CountingDevice(int threads) : ForwardingDevice(open_device("cpu", {.threads = threads}).device) {}

  [[nodiscard]] int shared_queues() const { return shared_queues_; }

  std::unique_ptr<Queue> make_queue(const QueueOptions& options) override {
    if (!options.single_threaded) ++shared_queues_;
    return inner().make_queue(options);
  }

 private:
  std::atomic<int> shared_queues_ = 0;
};

TEST(StreamThreads, ThatAreSpareHelpOneWorkerWithLargeChunks) {
  const auto helped_workers = [](int threads, const Signal& signal) {
    CountingDevice device(threads);
    MemorySource source(signal, SampleFormat::s16);
    MemorySink sink;
    const Schedule schedule =
        schedule_stream({{ways()}}, Precision::float32, source.shape(), {}, device.limits());
    const Program program(device, schedule);
    const int for_set_up = device.shared_queues();
    stream_alone(device, schedule, source, sink);
    return device.shared_queues() - 2 * for_set_up;
  };
  EXPECT_EQ(helped_workers(40, music()), 1);
  EXPECT_EQ(helped_workers(2, music()), 0);
  EXPECT_EQ(helped_workers(40, noise(2, 100, Precision::float32)), 0);
}

TEST(StreamThreads, StopAtASourceThatFails) {
  struct Failing : MemorySource {
    using MemorySource::MemorySource;
    int reads = 0;
    Index read(std::span<std::byte> frames) override {
      if (++reads == 3) throw Error(ErrorCode::invalid_data, "damaged");
      return MemorySource::read(frames);
    }
  } source(music(), SampleFormat::s16);
  MemorySink sink;
  EXPECT_THAT([&] { stream_on(4, source, sink); }, ThrowsMessage<Error>(HasSubstr("damaged")));
  EXPECT_EQ(source.reads, 3);
}

TEST(StreamThreads, InterruptAWaitingSourceWhenTheSinkFails) {
  struct Stalling : MemorySource {
    using MemorySource::MemorySource;
    std::atomic<int> reads = 0;
    std::atomic<bool> interrupted = false;
    Index read(std::span<std::byte> frames) override {
      const int count = ++reads;
      reads.notify_all();
      if (count == 1) return MemorySource::read(frames);
      interrupted.wait(false);
      throw Error(ErrorCode::input_output, "interrupted");
    }
    void interrupt() noexcept override {
      interrupted = true;
      interrupted.notify_all();
    }
  } source(music(), SampleFormat::s16);

  // It fails only once the next read has begun, which also shows that reading and writing overlap.
  struct Full : MemorySink {
    std::atomic<int>* reads = nullptr;
    void write(std::span<const std::byte> /*frames*/) override {
      reads->wait(1);
      throw Error(ErrorCode::input_output, "disk full");
    }
  } sink;
  sink.reads = &source.reads;
  EXPECT_THAT([&] { stream_on(2, source, sink); }, ThrowsMessage<Error>(HasSubstr("disk full")));
}

}  // namespace
}  // namespace bandwright::internal::testing
