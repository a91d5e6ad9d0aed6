// The card's callback: takes a block from the card or a ring, filters it, and gives it to the card or a ring.
#pragma once

#include <atomic>
#include <limits>
#include <optional>
#include <vector>

#include "live/card.h"
#include "live/frame_ring.h"
#include "live/live_chain.h"

namespace bandwright::internal {

struct RelayOptions {
  int rate = 0;
  bool records = false;  ///< The input is the card's, not a ring's.
  bool plays = false;    ///< The same of the output.
  /// The output is the result's frames from `skip` on, and has as many as the input plus `extra`.
  Index skip = 0;
  Index extra = 0;
};

/// Gaps in the sound, by their cause. Missing blocks in a row are one gap.
struct Underruns {
  Index card = 0;  ///< The callback came or ended late.
  Index file = 0;  ///< The input was not there in time, or the output was not taken.

  [[nodiscard]] Index total() const { return card + file; }
};

class Relay final : public CardListener {
 public:
  Relay(LiveChain& chain, const RelayOptions& options);

  void exchange(const CardBlock& block) noexcept override;

  // For one other thread each.
  FrameRing& input() { return input_; }
  FrameRing& output() { return output_; }

  // For any thread.
  /// The ring has got the last of the input.
  void end_input() { input_ended_ = true; }
  /// Ends the input at the next block. A card then plays no more than half a second of the tail.
  void interrupt() { interrupted_ = true; }
  [[nodiscard]] Index frames_given() const { return frames_given_; }
  /// Once the output has ended, the frames of silence since.
  [[nodiscard]] std::optional<Index> frames_after_end() const;

  // Only while no card calls.
  [[nodiscard]] Index frames_taken() const { return frames_taken_; }
  [[nodiscard]] const Underruns& underruns() const { return underruns_; }
  [[nodiscard]] double busy_milliseconds() const { return busy_milliseconds_; }
  /// Whether the output was ended by a sample that is not finite.
  [[nodiscard]] bool is_spoilt() const { return is_spoilt_; }

 private:
  static constexpr Index kNever = std::numeric_limits<Index>::max();

  void end_input_at(Index frame);
  /// Returns the count of frames now in `taken_`.
  Index take_from_ring();
  void filter(const std::byte* input, Index count, std::byte* to_play);

  LiveChain& chain_;
  RelayOptions options_;
  FrameRing input_;
  FrameRing output_;
  std::vector<std::byte> taken_;
  std::vector<std::byte> given_;

  std::atomic<bool> input_ended_ = false;
  std::atomic<bool> interrupted_ = false;
  std::atomic<Index> frames_given_ = 0;
  std::atomic<Index> frames_after_end_ = -1;

  Index end_ = kNever;  // Of the output, on the chain's time line. It is known once the input has ended.
  Index lead_in_ = 0;   // Silence before a file, while a server connects its ports or a converter wakes.
  bool was_late_ = false;
  bool is_starved_ = true;
  bool is_dropping_ = false;
  bool is_spoilt_ = false;
  Index frames_taken_ = 0;
  Underruns underruns_;
  double busy_milliseconds_ = 0;
};

}  // namespace bandwright::internal
