#include "live/sound_system.h"

#include <fmt/format.h>

#include <cmath>
#include <string>

#include "live/card_stream.h"
#include "live/port_audio.h"

namespace bandwright::internal {

std::string CardRequest::label() const {
  if (!record) return "play:" + play->card.id();
  if (!play) return "record:" + record->card.id();
  return fmt::format("record:{} and play:{}", record->card.id(), play->card.id());
}

SoundSystem::SoundSystem() : port_audio_(std::make_unique<PortAudio>()) {}
SoundSystem::~SoundSystem() = default;

std::vector<SoundCard> SoundSystem::cards() const {
  const PortAudio& api = *port_audio_;
  std::vector<SoundCard> cards;
  for (PaDeviceIndex index = 0; index < api.device_count(); ++index) {
    const PaDeviceInfo& info = *api.device_info(index);
    const std::string system = api.host_info(info.hostApi)->name;
    cards.push_back({.system = system.substr(0, system.find(' ')),
                     .name = info.name,
                     .rate = static_cast<int>(std::lround(info.defaultSampleRate)),
                     .playback = {info.maxOutputChannels, index == api.default_output()},
                     .capture = {info.maxInputChannels, index == api.default_input()},
                     .index = index});
  }
  return cards;
}

std::unique_ptr<Card> SoundSystem::open(const CardRequest& request) {
  return open_card_stream(*port_audio_, request);
}

}  // namespace bandwright::internal
