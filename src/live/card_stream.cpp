#include "live/card_stream.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cmath>
#include <cstring>
#include <string>
#include <thread>
#include <tuple>

#include "core/fail.h"
#include "live/port_audio.h"

namespace bandwright::internal {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto kUnavailable = ErrorCode::device_unavailable;
constexpr std::chrono::seconds kPatience{10};

/// All that the callback touches. It lets the listener go without a word to a card that may never answer.
struct Gate {
  Index given_frame_bytes = 0;   ///< As the listener writes them.
  Index played_frame_bytes = 0;  ///< As the card takes them, which may be with a silent channel more.
  std::atomic<CardListener*> listener = nullptr;
  std::atomic<Index> passages = 0;  ///< Counts both entries and exits, so is odd during a call.
};

/// In place, so from the last frame back.
void widen_frames(const Gate& gate, std::byte* output, Index frames) {
  const Index given = gate.given_frame_bytes, played = gate.played_frame_bytes;
  if (given == played) return;
  for (Index frame = frames; frame-- > 0;) {
    std::memmove(output + frame * played, output + frame * given, given);
    std::memset(output + frame * played + given, 0, played - given);
  }
}

int on_block(const void* input, void* output, unsigned long frames, const PaStreamCallbackTimeInfo* /*time*/,
             PaStreamCallbackFlags flags, void* data) {
  constexpr PaStreamCallbackFlags kGaps =
      paInputUnderflow | paInputOverflow | paOutputUnderflow | paOutputOverflow;
  Gate& gate = *static_cast<Gate*>(data);
  ++gate.passages;
  if (CardListener* listener = gate.listener) {
    listener->exchange(
        {static_cast<const std::byte*>(input), static_cast<std::byte*>(output), (flags & kGaps) != 0});
    widen_frames(gate, static_cast<std::byte*>(output), static_cast<Index>(frames));
  } else if (output != nullptr) {
    std::memset(output, 0, frames * gate.played_frame_bytes);
  }
  ++gate.passages;
  return paContinue;
}

PaSampleFormat native_format(SampleFormat format) {
  switch (format) {
    case SampleFormat::s16: return paInt16;
    case SampleFormat::s24: return paInt24;
    case SampleFormat::s32: return paInt32;
    default: return paFloat32;
  }
}

/// On a card of ALSA that cannot open so few, PortAudio copies the last of an odd count of channels to the
/// next. That suits mono, but would send one way of a crossover to another's driver.
int channels_to_play(const CardUse& use) {
  const bool may_be_copied =
      use.card.system == "ALSA" && use.channels > 1 && use.channels < use.card.playback.channels;
  return may_be_copied ? use.channels + use.channels % 2 : use.channels;
}

std::optional<PaStreamParameters> parameters_of(const PortAudio& api, const CardRequest& request,
                                                Direction direction) {
  const bool plays = direction == Direction::play;
  const std::optional<CardUse>& use = plays ? request.play : request.record;
  if (!use) return std::nullopt;
  if (const int channels = use->card.side(direction).channels; channels < use->channels) {
    fail(ErrorCode::invalid_argument,
         "{}:{}: the job needs {} channels, and the card has {}; name another card{}", name_of(direction),
         use->card.id(), use->channels, channels, plays ? ", or write a file" : "");
  }
  // Only from card to card does anyone hear the latency. With a file at one end, larger buffers are safer.
  const PaDeviceInfo& info = *api.device_info(use->card.index);
  const double tight = 2 * static_cast<double>(request.block) / request.rate;
  const double safe = plays ? info.defaultHighOutputLatency : info.defaultHighInputLatency;
  return PaStreamParameters{use->card.index, plays ? channels_to_play(*use) : use->channels,
                            native_format(use->format),
                            request.play && request.record ? tight : std::max(tight, safe), nullptr};
}

class CardStream final : public Card {
 public:
  CardStream(PortAudio& api, const CardRequest& request) : api_(api), label_(request.label()) {
    const auto input = parameters_of(api, request, Direction::record);
    const auto output = parameters_of(api, request, Direction::play);
    if (output) {
      const Index sample_bytes = bytes_of(request.play->format);
      gate_->given_frame_bytes = request.play->channels * sample_bytes;
      gate_->played_frame_bytes = output->channelCount * sample_bytes;
    }
    // For a card of ALSA that refuses, PortAudio prints a trace, which Debian's build cannot turn off.
    const Hush hush;
    // Dither is the encoder's to add.
    const PaError error = api.open_stream(&stream_, input ? &*input : nullptr, output ? &*output : nullptr,
                                          request.rate, request.block, paDitherOff, &on_block, gate_.get());
    if (error != paNoError) refuse(request, error);
    api.hurry(stream_, (output ? output : input)->device);
  }

  CardStream(const CardStream&) = delete;
  CardStream& operator=(const CardStream&) = delete;

  ~CardStream() override {
    stop();
    if (api_.is_stuck) {
      std::ignore = gate_.release();  // The stream stays open, and might yet call.
    } else {
      api_.close_stream(stream_);
    }
  }

  void start(CardListener& listener) override {
    gate_->listener = &listener;
    if (const PaError error = api_.start_stream(stream_); error != paNoError) {
      stop();
      fail(kUnavailable, "{}: cannot start: {}", label_, api_.explain(error));
    }
    asked_at_ = Clock::now();
  }

  void stop() noexcept override {
    gate_->listener = nullptr;
    const Index passages = gate_->passages;
    while (passages % 2 != 0 && gate_->passages == passages)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }

  bool is_lost() override {
    // A long wait between two questions means that we were suspended, and the card's thread with us.
    const Clock::time_point now = Clock::now();
    const Index passages = gate_->passages;
    silent_for_ += std::min<Clock::duration>(now - asked_at_, std::chrono::seconds(1));
    if (passages != seen_passages_) silent_for_ = {};
    asked_at_ = now;
    seen_passages_ = passages;
    if (api_.is_stream_active(stream_) != 1 || silent_for_ > kPatience) api_.is_stuck = true;
    return api_.is_stuck;
  }

  [[nodiscard]] Index buffered_frames() const override {
    const PaStreamInfo& info = *api_.stream_info(stream_);
    // For a JACK port that has no latency, PortAudio subtracts a period from an unsigned 0.
    const bool is_credible = info.outputLatency < std::chrono::duration<double>(kPatience).count();
    return is_credible ? std::llround(info.outputLatency * info.sampleRate) : 0;
  }

 private:
  [[noreturn]] void refuse(const CardRequest& request, PaError error) const {
    if (error == paInvalidSampleRate) {
      const bool blame_playback =
          !request.record || (request.play && request.play->card.rate != request.rate);
      const int own = (blame_playback ? request.play : request.record)->card.rate;
      fail(ErrorCode::unsupported, "{}: cannot run at {} Hz; its own rate is {} Hz, so {}", label_,
           request.rate, own, request.rate_remedy(own));
    }
    if (error == paBadIODeviceCombination) {
      fail(ErrorCode::unsupported, "{}: they belong to different sound systems; name two cards of one",
           label_);
    }
    fail(kUnavailable, "{}: cannot be opened: {}; close any program that is using it, or try another --block",
         label_, api_.explain(error));
  }

  PortAudio& api_;
  std::string label_;
  std::unique_ptr<Gate> gate_ = std::make_unique<Gate>();
  PaStream* stream_ = nullptr;
  Clock::time_point asked_at_;
  Clock::duration silent_for_{};
  Index seen_passages_ = 0;
};

}  // namespace

std::unique_ptr<Card> open_card_stream(PortAudio& api, const CardRequest& request) {
  return std::make_unique<CardStream>(api, request);
}

}  // namespace bandwright::internal
