#include "live_options.h"

#include <cmath>

#include "audio/staged/stages.h"
#include "core/fail.h"
#include "values.h"

namespace bandwright::cli {
namespace {

int parse_rate(std::string_view text) {
  constexpr int kLowest = 1000;
  constexpr int kHighest = 1536000;
  const double hertz = parse_frequency(text);
  if (hertz < kLowest || hertz > kHighest || std::abs(hertz - std::round(hertz)) > 1e-6) {
    internal::fail(ErrorCode::invalid_argument,
                   "'{}' is no sample rate; give whole Hz from {} to {}, such as 48000", text, kLowest,
                   kHighest);
  }
  return static_cast<int>(std::lround(hertz));
}

}  // namespace

OptionGroup live_options(LiveArguments& arguments) {
  constexpr int kShortestBlock = 16;
  constexpr int kMostChannels = 1024;
  return {"Sound cards (bandwright devices lists their names)",
          {
              {"--block", "N", "The frames of latency, from 16 to 16384. Default 256",
               [&](auto text) {
                 arguments.block = parse_integer(text, kShortestBlock, internal::kLongestStagedBlock);
               }},
              {"--rate", "HZ", "The rate to record at. Default a configuration's, or else the card's own",
               [&](auto text) { arguments.recording.rate = parse_rate(text); }},
              {"--channels", "N", "The channels to record. Default a configuration's, or else 2",
               [&](auto text) { arguments.recording.channels = parse_integer(text, 1, kMostChannels); }},
          }};
}

std::optional<std::string> card_name(const std::filesystem::path& word, internal::Direction direction) {
  const std::string prefix = fmt::format("{}:", name_of(direction));
  if (!word.native().starts_with(prefix)) return std::nullopt;
  return word.native().substr(prefix.size());
}

}  // namespace bandwright::cli
