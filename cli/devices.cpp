#include <fmt/format.h>

#include <memory>
#include <optional>
#include <vector>

#include "bandwright/error.h"
#include "command.h"
#include "common_options.h"
#include "explanation.h"
#include "json_reports.h"
#include "live/sound_card.h"
#include "live/sound_system.h"
#include "run/device_choice.h"
#include "run/registry.h"
#include "terminal.h"
#include "text.h"

namespace bandwright::cli {
namespace {

struct DevicesArguments {
  std::optional<std::string> device;
  bool json = false;
};

constexpr const char* kSound = "sound";

std::string describe(const internal::SoundCard& card) {
  const auto side = [](const internal::SoundCard::Side& own, std::string_view word) {
    return own.channels == 0
               ? ""
               : fmt::format("{} {}{}, ", own.channels, word, own.is_default ? " by default" : "");
  };
  return fmt::format("{} ({}{}{} Hz)", card.id(), side(card.playback, "out"), side(card.capture, "in"),
                     card.rate);
}

/// If there are none, `list` gets the reason.
std::vector<internal::SoundCard> find_cards(internal::DeviceList& list) {
  std::string reason = "no sound card was found, or other programs hold them all";
  try {
    if (auto cards = internal::SoundSystem().cards(); !cards.empty()) return cards;
  } catch (const Error& error) {
    reason = error.what();
  }
  list.unavailable.push_back({kSound, reason});
  return {};
}

std::string to_text(const internal::DeviceList& list, const std::vector<internal::SoundCard>& cards) {
  std::string text;
  const auto add = [&](std::string_view id, std::string_view description) {
    text += fmt::format("{:9} {}\n", id, harmless(description));
  };
  for (const auto& device : list.devices) {
    add(device.id, device.detail.empty() ? device.name : fmt::format("{} ({})", device.name, device.detail));
  }
  for (const auto& backend : list.unavailable) add(backend.backend, "unavailable: " + backend.reason);
  for (const auto& card : cards) add(kSound, describe(card));
  return text;
}

int run(const DevicesArguments& arguments) {
  internal::DeviceList list =
      arguments.device
          ? internal::DeviceList{.devices = devices_of(internal::DeviceChoice(*arguments.device, {}).team())}
          : internal::list_devices();
  const auto cards = arguments.device ? std::vector<internal::SoundCard>() : find_cards(list);
  print(stdout, arguments.json ? to_json_line(list, cards) : to_text(list, cards));
  return 0;
}

}  // namespace

Command devices_command() {
  const auto arguments = std::make_shared<DevicesArguments>();
  const std::vector<Option> options = {
      {"--device", "D", "Show only the devices that D selects, or fail if one is missing",
       [arguments](auto text) { arguments->device = text; }},
      flag_option("--json", "Print the list as JSON", arguments->json),
  };
  return {.name = "devices",
          .summary = "List devices and sound cards, and why any is missing",
          .groups = {{"Options", options}},
          .examples = {"devices", "devices --json", "devices --device opencl"},
          .run = [arguments] { return run(*arguments); }};
}

}  // namespace bandwright::cli
