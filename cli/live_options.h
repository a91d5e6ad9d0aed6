// Sound cards on the command line: `play:`, `record:`, and the options that go with them.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "command.h"
#include "live/sound_card.h"

namespace bandwright::cli {

constexpr int kDefaultBlock = 256;

/// What is asked of a card that records. The card settles the rest.
struct RecordingShape {
  std::optional<int> rate;
  std::optional<int> channels;
};

struct LiveArguments {
  std::optional<int> block;
  RecordingShape recording;
};

/// The options fill in `arguments`, which must outlive them.
OptionGroup live_options(LiveArguments& arguments);

/// What follows "play:" or "record:", if the word begins with that.
std::optional<std::string> card_name(const std::filesystem::path& word, internal::Direction direction);

}  // namespace bandwright::cli
