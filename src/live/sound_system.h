#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/sample_format.h"
#include "live/card.h"
#include "live/sound_card.h"

namespace bandwright::internal {

struct PortAudio;

struct CardUse {
  SoundCard card;
  int channels = 0;                         ///< Its first.
  SampleFormat format = SampleFormat::f32;  ///< Not `f64`. It is converted to one that the card has.
};

/// At least one of the two uses is there.
struct CardRequest {
  std::optional<CardUse> record;
  std::optional<CardUse> play;
  int rate = 0;
  Index block = 0;
  /// What the user can do about a card that refuses `rate`, which depends on where that came from.
  std::function<std::string(int own_rate)> rate_remedy = [](int) { return "name another card"; };

  /// "play:ALSA:default", for messages.
  [[nodiscard]] std::string label() const;
};

/// The machine's sound cards, as they were when it was made. It must outlive those that it opens.
class SoundSystem {
 public:
  /// Throws `device_unavailable`, with the remedy, without PortAudio.
  SoundSystem();
  SoundSystem(const SoundSystem&) = delete;
  SoundSystem& operator=(const SoundSystem&) = delete;
  ~SoundSystem();

  [[nodiscard]] std::vector<SoundCard> cards() const;

  /// Throws, naming the card, if it cannot do that.
  std::unique_ptr<Card> open(const CardRequest& request);

 private:
  std::unique_ptr<PortAudio> port_audio_;
};

}  // namespace bandwright::internal
