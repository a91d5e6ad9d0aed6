#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace bandwright::internal {

enum class Direction : std::uint8_t { play, record };

/// Hardware, or a sound server or one of its clients.
struct SoundCard {
  struct Side {
    int channels = 0;
    bool is_default = false;
  };

  std::string system;  ///< "ALSA", "JACK" or "OSS".
  std::string name;
  int rate = 0;  ///< The one that it prefers.
  Side playback;
  Side capture;
  int index = 0;  ///< PortAudio's.

  [[nodiscard]] std::string id() const { return system + ":" + name; }
  [[nodiscard]] const Side& side(Direction direction) const {
    return direction == Direction::play ? playback : capture;
  }
};

/// "play" or "record".
std::string_view name_of(Direction direction);

/// Among the cards that work in that direction: the default for an empty `name`; else the one with that id or
/// name; else the one whose id contains it, in any letter case. Otherwise throws, listing the choices.
const SoundCard& find_card(std::span<const SoundCard> cards, Direction direction, std::string_view name);

}  // namespace bandwright::internal
