#include "files/camilla/configuration.h"

#include <limits>
#include <numeric>
#include <utility>

#include "core/decibels.h"
#include "core/fail.h"
#include "files/camilla/known_keys.h"
#include "files/camilla/steps.h"
#include "files/input_file.h"
#include "files/text.h"

namespace bandwright::internal::camilla {
namespace {

constexpr Index kMostBytes = Index{1} << 24;

Setting load(const std::filesystem::path& path) {
  constexpr std::string_view kRemedy = "give CamillaDSP's YAML file first, then the input and the output";
  InputFile file(path);
  std::string bytes = file.read(kMostBytes + 1);
  const bool is_too_large = std::ssize(bytes) > kMostBytes;
  const std::optional<std::string> text = decode_text(std::move(bytes));
  if (!text) fail(ErrorCode::invalid_data, "{}: is not text; {}", file.name(), kRemedy);
  if (is_too_large) {
    fail(ErrorCode::unsupported, "{}: is over 16 MiB; keep long filters in files of their own", file.name());
  }
  Setting root(file.name(), parse_yaml(file.name(), *text));
  if (!root.is_map())
    fail(ErrorCode::invalid_data, "{}: has no lines of key: value; {}", file.name(), kRemedy);
  return root;
}

/// CamillaDSP's main fader comes before the first step. It is at 0 dB, unless its limit keeps it lower.
void add_main_fader(Pipeline& pipeline, const Setting& limit) {
  constexpr double kLowest = -150, kHighest = 50;
  const double decibels = limit ? limit.number(kLowest, kHighest) : 0;
  if (decibels >= 0) return;
  FilterStep step{.filter = pipeline.filters.size(), .channels = std::vector<std::size_t>(pipeline.inputs)};
  std::iota(step.channels.begin(), step.channels.end(), 0);
  pipeline.filters.push_back({limit.place(), LinearFilter{.gain = from_decibels(decibels)}});
  pipeline.steps.emplace(pipeline.steps.begin(), std::move(step));
}

}  // namespace

Configuration::Configuration(std::filesystem::path path) : path_(std::move(path)), root_(load(path_)) {
  check_keys(root_);
}

std::string Configuration::title() const { return root_["title"] ? root_["title"].text() : ""; }

std::optional<int> Configuration::rate() const {
  const Setting devices = root_["devices"];
  if (!devices) return std::nullopt;
  return devices["samplerate"].whole(1, std::numeric_limits<int>::max());
}

std::optional<int> Configuration::channels() const {
  const Setting count = root_["devices"]["capture"]["channels"];
  if (!count) return std::nullopt;
  return count.whole(1, kMostChannels);
}

int Configuration::fewest_channels() const { return inputs_needed(root_); }

void Configuration::require_fit(std::string_view input, int input_rate, int input_channels) const {
  const Setting devices = root_["devices"];
  if (const Setting count = devices["capture"]["channels"]; count && channels() != input_channels) {
    count.refuse(fmt::format("is {}, but {} has {}; give sound with that many channels", *channels(), input,
                             input_channels),
                 ErrorCode::invalid_argument);
  }
  if (rate().value_or(input_rate) != input_rate && !devices["resampler"].is_map()) {
    devices["samplerate"].refuse(
        fmt::format("is {} Hz, but {} is at {} Hz; add \"resampler: {{type: Synchronous}}\" to devices",
                    *rate(), input, input_rate),
        ErrorCode::invalid_argument);
  }
}

Reading Configuration::read_pipeline(const Context& context) const {
  Reading reading = read_steps(root_, path_, context);
  const Setting count = root_["devices"]["playback"]["channels"];
  if (count && count.whole(1, kMostChannels) != std::ssize(reading.labels)) {
    count.refuse(fmt::format("is {}, but the pipeline ends with {}; change it, or the last mixer",
                             count.number(), reading.labels.size()));
  }
  if (reading.pipeline.steps.empty() && !root_["filters"].entries().empty()) {
    reading.warnings.push_back(fmt::format(
        "{}: the pipeline uses none of them, so the sound passes unchanged", root_["filters"].place()));
  }
  add_main_fader(reading.pipeline, root_["devices"]["volume_limit"]);
  return reading;
}

}  // namespace bandwright::internal::camilla
