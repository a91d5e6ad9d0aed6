// The seam between a live stream and the sound cards that drive it.
#pragma once

#include <cstddef>

#include "core/integers.h"

namespace bandwright::internal {

/// One block of interleaved frames each way. A side that is not in use is null.
struct CardBlock {
  const std::byte* recorded = nullptr;
  std::byte* to_play = nullptr;
  bool follows_gap = false;  ///< The card ran dry, or lost input, before this block.
};

class CardListener {
 public:
  CardListener() = default;
  CardListener(const CardListener&) = delete;
  CardListener& operator=(const CardListener&) = delete;
  virtual ~CardListener() = default;

  /// On the card's own thread, so it must not allocate, lock or wait.
  virtual void exchange(const CardBlock& block) noexcept = 0;
};

/// A card that is open to play, to record or both; or two cards that do one each.
class Card {
 public:
  Card() = default;
  Card(const Card&) = delete;
  Card& operator=(const Card&) = delete;
  virtual ~Card() = default;

  /// At most once.
  virtual void start(CardListener& listener) = 0;
  /// After this the listener is not in use, and the card plays silence.
  virtual void stop() noexcept = 0;
  /// Whether a card that was started has ceased to call, for good. To be asked many times a second.
  [[nodiscard]] virtual bool is_lost() = 0;
  /// The frames that it may have taken and not yet played.
  [[nodiscard]] virtual Index buffered_frames() const = 0;
};

}  // namespace bandwright::internal
