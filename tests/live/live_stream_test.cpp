// Whole live streams with all their threads, on a card that is no more than a thread.
#include "live/live_stream.h"

#include <gmock/gmock.h>

#include <atomic>
#include <chrono>
#include <thread>

#include "audio/paths.h"
#include "core/fail.h"
#include "run/registry.h"
#include "support/memory_streams.h"

namespace bandwright::internal::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr Index kBlock = 100;
constexpr int kRate = 4000;  // So that the rings are short, and wrap around.
constexpr Index kTaps = 3000;

/// Records what it is given and then stands still, or plays. Its pace is that of `may_reach`.
class ThreadCard final : public Card {
 public:
  std::vector<std::byte> to_record;
  std::vector<std::byte> played;
  std::function<bool(Index frame)> may_reach;
  std::atomic<Index> frames = 0;
  bool is_lost_at_end = false;

  void start(CardListener& listener) override {
    thread_ = std::jthread([this, &listener](const std::stop_token& stop) {
      while (!stop.stop_requested()) {
        if (is_at_end() || !may_reach(frames + kBlock)) {
          std::this_thread::sleep_for(std::chrono::milliseconds(1));
        } else {
          call(listener);
        }
      }
    });
  }

  void stop() noexcept override { thread_ = {}; }
  bool is_lost() override { return is_lost_at_end && is_at_end(); }
  [[nodiscard]] Index buffered_frames() const override { return 5 * kBlock; }
  [[nodiscard]] bool is_stopped() const { return !thread_.joinable(); }
  [[nodiscard]] bool is_at_end() const { return !to_record.empty() && frames * 4 == std::ssize(to_record); }

 private:
  void call(CardListener& listener) {
    if (to_record.empty()) {
      played.resize(played.size() + kBlock * 4);
      listener.exchange({.to_play = &played[frames * 4]});
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    } else {
      listener.exchange({.recorded = &to_record[frames * 4]});
    }
    frames += kBlock;
  }

  std::jthread thread_;
};

/// Tells how far it has been read, and may fail at its end.
class WatchedSource final : public MemorySource {
 public:
  using MemorySource::MemorySource;

  Index read(std::span<std::byte> frames) override {
    // The frames of the read before this are in the ring by now.
    delivered = read_;
    const Index count = MemorySource::read(frames);
    read_ += count;
    if (count * shape().frame_bytes() == std::ssize(frames)) return count;
    has_ended = true;
    if (is_damaged) fail(ErrorCode::invalid_data, "it is cut short");
    return count;
  }

  std::atomic<Index> delivered = 0;
  std::atomic<bool> has_ended = false;
  bool is_damaged = false;

 private:
  Index read_ = 0;
};

class LiveStream : public ::testing::Test {
 protected:
  LiveReport play(bool is_damaged) {
    WatchedSource source(input_, SampleFormat::f32);
    source.is_damaged = is_damaged;
    // However the threads are scheduled, the card stays well behind the reader.
    card_.may_reach = [&](Index frame) { return source.has_ended || frame + 2 * kRate <= source.delivered; };
    return stream_live(
        card_, chain_, &source, nullptr,
        {.rate = kRate, .frames = {.extra = kTaps - 1}, .is_interrupted = [] { return false; }});
  }

  LiveReport record(MemorySink& sink) {
    std::atomic<Index> seen = 0;
    card_.to_record = to_frames(input_, SampleFormat::f32);
    card_.may_reach = [&](Index frame) { return frame <= seen + kRate; };
    return stream_live(card_, chain_, nullptr, &sink,
                       {.name = "the card",
                        .rate = kRate,
                        .frames = {.extra = kTaps - 1, .progress = [&](Index frames) { seen = frames; }},
                        .is_interrupted = [&] { return !card_.is_lost_at_end && card_.is_at_end(); }});
  }

  [[nodiscard]] ::testing::AssertionResult is_whole_result(const std::vector<std::byte>& bytes) const {
    if (std::ssize(bytes) != 4 * (input_.frames + kTaps - 1))
      return ::testing::AssertionFailure() << bytes.size();
    return is_convolution(from_frames(bytes, 1, SampleFormat::f32), matrix_, input_, Precision::float32);
  }

  std::shared_ptr<Device> cpu_ = open_device("cpu").device;
  FirMatrix matrix_ = fan_out({sparse_filter(kTaps, 1)}, 1);
  Signal input_ = noise(1, 50000, Precision::float32);
  LiveChain chain_{*cpu_, {{matrix_}}, {.block = kBlock}};
  ThreadCard card_;
};

TEST_F(LiveStream, PlaysAFileToTheEndOfItsTailAndOfTheCardsBuffers) {
  const LiveReport result = play(false);
  EXPECT_FALSE(result.failure);
  EXPECT_EQ(result.underruns.total(), 0);
  EXPECT_EQ(result.report.frames_read, input_.frames);
  EXPECT_EQ(result.report.frames_written, input_.frames + kTaps - 1);

  constexpr Index kLeadIn = kRate / 20;
  const Index end = kLeadIn + result.report.frames_written;
  ASSERT_GE(card_.frames, end + card_.buffered_frames());
  EXPECT_TRUE(is_whole_result({&card_.played[4 * kLeadIn], &card_.played[4 * end]}));
}

TEST_F(LiveStream, PlaysADamagedFileAsFarAsItGoes) {
  const LiveReport result = play(true);
  ASSERT_TRUE(result.failure);
  EXPECT_THAT([&] { std::rethrow_exception(result.failure); }, ThrowsMessage<Error>("it is cut short"));
  EXPECT_GT(result.report.frames_read, input_.frames - 512);
}

TEST_F(LiveStream, CompletesARecordingWithItsTail) {
  MemorySink sink;
  const LiveReport result = record(sink);
  EXPECT_FALSE(result.failure);
  EXPECT_EQ(result.underruns.total(), 0);
  EXPECT_TRUE(is_whole_result(sink.bytes()));
}

TEST_F(LiveStream, KeepsARecordingWhoseCardIsLost) {
  MemorySink sink;
  card_.is_lost_at_end = true;
  const LiveReport result = record(sink);
  ASSERT_TRUE(result.failure);
  EXPECT_THAT([&] { std::rethrow_exception(result.failure); },
              ThrowsMessage<Error>(HasSubstr("has stopped")));
  EXPECT_TRUE(is_whole_result(sink.bytes()));
}

TEST_F(LiveStream, StopsTheCardWhenTheSinkFails) {
  class FullDisk final : public MemorySink {
   public:
    void write(std::span<const std::byte> /*frames*/) override {
      fail(ErrorCode::input_output, "it is full");
    }
  } sink;
  EXPECT_THAT([&] { record(sink); }, ThrowsMessage<Error>("it is full"));
  EXPECT_TRUE(card_.is_stopped());
}

}  // namespace
}  // namespace bandwright::internal::testing
