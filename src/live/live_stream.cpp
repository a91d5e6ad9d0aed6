// Three threads: the card's runs the relay, one of ours reads the source, and the caller's writes the sink.
// The card's wakes nobody, since that could make it wait; the others look at the rings now and then.
#include "live/live_stream.h"

#include <chrono>
#include <thread>
#include <vector>

#include "core/fail.h"
#include "core/stopwatch.h"

namespace bandwright::internal {
namespace {

constexpr std::chrono::milliseconds kNap{10};
// A read from a pipe waits for all its frames, so they are few.
constexpr Index kReadFrames = 512;
constexpr Index kWriteFrames = 8192;

class LiveStream {
 public:
  LiveStream(Card& card, LiveChain& chain, Source* source, Sink* sink, const LiveOptions& options)
      : card_(card),
        chain_(chain),
        source_(source),
        sink_(sink),
        options_(options),
        relay_(chain, {.rate = options.rate,
                       .records = source == nullptr,
                       .plays = sink == nullptr,
                       .skip = options.frames.skip,
                       .extra = options.frames.extra}),
        written_(sink != nullptr ? kWriteFrames * chain.output_frame_bytes() : 0) {}

  LiveStream(const LiveStream&) = delete;
  LiveStream& operator=(const LiveStream&) = delete;
  ~LiveStream() { card_.stop(); }

  LiveReport run() {
    if (source_ != nullptr) reader_ = std::jthread([this](const std::stop_token& stop) { read(stop); });
    card_.start(relay_);
    const bool is_lost = !wait_for_end();
    card_.stop();
    reader_ = {};
    if (sink_ != nullptr) write_tail();

    LiveReport result{.report = chain_.report(), .underruns = relay_.underruns()};
    result.report.times_ms = times_ms_;
    result.report.times_ms.compute = relay_.busy_milliseconds();
    result.report.frames_read = relay_.frames_taken();
    result.report.frames_written = relay_.frames_given();
    // Ctrl-C also ends the program that feeds our pipe, wherever it has got to.
    if (!is_interrupted_) result.failure = read_failure_;
    if (is_lost) {
      result.failure = failure(ErrorCode::device_unavailable,
                               "the card has stopped; check its cable, or its sound server");
    }
    if (relay_.is_spoilt()) {
      result.failure =
          failure(ErrorCode::invalid_data,
                  "stopped before a sample that is not finite; check the input, or lower the gain");
    }
    return result;
  }

 private:
  [[nodiscard]] std::exception_ptr failure(ErrorCode code, std::string_view cause) const {
    return std::make_exception_ptr(Error(code, fmt::format("{}: {}", options_.name, cause)));
  }

  void read(const std::stop_token& stop) noexcept {
    const std::stop_callback wake(stop, [this] { source_->interrupt(); });
    try {
      const Index piece = std::min(kReadFrames, relay_.input().room() / 2);
      std::vector<std::byte> frames(piece * chain_.input_frame_bytes());
      for (Index count = piece; count == piece && !stop.stop_requested();) {
        if (relay_.input().room() < piece) {
          std::this_thread::sleep_for(kNap);
          continue;
        }
        const Stopwatch stopwatch;
        count = source_->read(frames);
        times_ms_.read += stopwatch.milliseconds();
        relay_.input().push(frames.data(), count);
      }
    } catch (...) {
      read_failure_ = std::current_exception();
    }
    relay_.end_input();
  }

  /// Returns false if the card is lost first.
  bool wait_for_end() {
    // Closing a card drops what it has not yet played.
    const Index lingering = sink_ != nullptr ? 0 : card_.buffered_frames() + 2 * chain_.block();
    while (relay_.frames_after_end().value_or(-1) < lingering) {
      if (card_.is_lost()) return false;
      is_interrupted_ = is_interrupted_ || options_.is_interrupted();
      if (is_interrupted_ && sink_ != nullptr) break;
      if (is_interrupted_) relay_.interrupt();
      if (sink_ != nullptr) write();
      if (options_.frames.progress) options_.frames.progress(relay_.frames_given());
      std::this_thread::sleep_for(kNap);
    }
    return true;
  }

  /// Only what the ring holds now, so that a slow sink does not keep an interruption from being seen.
  void write() {
    const Stopwatch stopwatch;
    for (Index left = relay_.output().held(); left > 0;) {
      const Index count = relay_.output().pop(written_.data(), kWriteFrames);
      sink_->write(std::span(written_).first(count * chain_.output_frame_bytes()));
      left -= count;
    }
    times_ms_.write += stopwatch.milliseconds();
  }

  /// A file need not wait for the card's pace.
  void write_tail() {
    relay_.interrupt();
    for (write(); !relay_.frames_after_end(); write()) relay_.exchange({});
  }

  Card& card_;
  LiveChain& chain_;
  Source* source_;
  Sink* sink_;
  const LiveOptions& options_;
  Relay relay_;
  std::vector<std::byte> written_;
  bool is_interrupted_ = false;
  StageTimes times_ms_;              // Its reading time is the reader's, until that has ended.
  std::exception_ptr read_failure_;  // So is this.
  std::jthread reader_;              // Last, so that it ends first.
};

}  // namespace

LiveReport stream_live(Card& card, LiveChain& chain, Source* source, Sink* sink, const LiveOptions& options) {
  return LiveStream(card, chain, source, sink, options).run();
}

}  // namespace bandwright::internal
