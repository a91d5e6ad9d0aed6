// A stream of PortAudio, as a Card.
#pragma once

#include <memory>

#include "live/sound_system.h"

namespace bandwright::internal {

std::unique_ptr<Card> open_card_stream(PortAudio& api, const CardRequest& request);

}  // namespace bandwright::internal
