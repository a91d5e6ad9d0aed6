#include "live/relay.h"

#include <algorithm>

#include "core/stopwatch.h"

namespace bandwright::internal {
namespace {

/// What the input's ring must hold before playing begins, or goes on after a gap.
Index cushion_of(const LiveChain& chain, int rate) { return chain.block() + rate / 4; }

/// Some seconds, which outlasts a disk that has to spin up.
Index ring_frames(const LiveChain& chain, int rate) { return 16 * cushion_of(chain, rate); }

}  // namespace

Relay::Relay(LiveChain& chain, const RelayOptions& options)
    : chain_(chain),
      options_(options),
      input_(options.records ? 1 : ring_frames(chain, options.rate), chain.input_frame_bytes()),
      output_(options.plays ? 1 : ring_frames(chain, options.rate), chain.output_frame_bytes()),
      taken_(chain.block() * chain.input_frame_bytes()),
      given_(chain.block() * chain.output_frame_bytes()) {}

void Relay::exchange(const CardBlock& block) noexcept {
  if (block.to_play != nullptr) std::fill_n(block.to_play, given_.size(), std::byte{0});
  if (frames_after_end_ >= 0) {
    frames_after_end_ += chain_.block();
    return;
  }
  const Stopwatch stopwatch;
  const Index now = chain_.next().first;
  // A card whose period holds several blocks flags each of them.
  if (block.follows_gap && !was_late_ && now > 0) ++underruns_.card;
  was_late_ = block.follows_gap;
  if (interrupted_) {
    // Stopping the input, not the output, keeps the click of it within each driver's band.
    end_input_at(now);
    if (options_.plays) end_ = std::min(end_, now + options_.rate / 2);
  }

  if (!options_.records && lead_in_ < options_.rate / 20) {
    lead_in_ += chain_.block();
    return;
  }

  Index count = 0;
  if (end_ == kNever) {
    count = options_.records ? chain_.block() : take_from_ring();
    if (count == 0 && now == 0 && end_ == kNever) return;  // The time line begins with the input.
  }
  frames_taken_ += count;
  filter(options_.records ? block.recorded : taken_.data(), count, block.to_play);
  busy_milliseconds_ += stopwatch.milliseconds();
  if (is_spoilt_ || chain_.next().first >= end_) frames_after_end_ = 0;
}

std::optional<Index> Relay::frames_after_end() const {
  const Index frames = frames_after_end_;
  return frames >= 0 ? std::optional(frames) : std::nullopt;
}

void Relay::end_input_at(Index frame) { end_ = std::min(end_, frame + options_.skip + options_.extra); }

Index Relay::take_from_ring() {
  const bool has_ended = input_ended_;  // Read first, so that the ring then holds all that there will be.
  const Index needed = is_starved_ ? cushion_of(chain_, options_.rate) : chain_.block();
  if (!has_ended && input_.held() < needed) {
    if (!is_starved_) ++underruns_.file;
    is_starved_ = true;
    return 0;
  }
  is_starved_ = false;
  const Index count = input_.pop(taken_.data(), chain_.block());
  if (has_ended && input_.held() == 0) end_input_at(chain_.next().first + count);
  return count;
}

void Relay::filter(const std::byte* input, Index count, std::byte* to_play) {
  const Span frames = chain_.next();
  Span wanted = intersect(frames, {options_.skip, end_ - options_.skip});
  if (wanted.count == 0) wanted.first = frames.first;
  std::byte* const output =
      options_.plays ? to_play + (wanted.first - frames.first) * chain_.output_frame_bytes() : given_.data();
  is_spoilt_ = !chain_.process(input, count, output, wanted);
  if (is_spoilt_) return;
  if (!options_.plays) {
    const bool drops = output_.room() < wanted.count;
    if (drops && !is_dropping_) ++underruns_.file;
    is_dropping_ = drops;
    if (drops) return;
    output_.push(output, wanted.count);
  }
  frames_given_ += wanted.count;
}

}  // namespace bandwright::internal
