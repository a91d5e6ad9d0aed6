#include "files/camilla/steps.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "files/camilla/filters.h"
#include "files/camilla/known_keys.h"

namespace bandwright::internal::camilla {
namespace {

constexpr std::size_t kMostSteps = 10000;

std::size_t channel_among(const Setting& channel, std::size_t count) {
  const auto index = static_cast<std::size_t>(channel.whole(0, kMostChannels));
  if (index >= count) {
    channel.refuse(fmt::format("there is no channel {} here; they count from 0 to {}", index, count - 1));
  }
  return index;
}

/// Version 2's `channel` or the later `channels`. Nothing stands for all.
std::optional<std::vector<Setting>> channels_named_by(const Setting& step) {
  const Setting one = step["channel"];
  const Setting several = step["channels"];
  if (one && several) several.refuse("give either channel or channels, not both");
  if (one) return std::vector{one};
  if (several) return several.items();
  return std::nullopt;
}

std::vector<std::string> labels_of(const Setting& list, std::size_t channels) {
  std::vector<std::string> labels;
  for (const Setting& label : list.items()) labels.push_back(label ? label.text() : "");
  labels.resize(channels);
  return labels;
}

class StepReader {
 public:
  StepReader(const Setting& root, const std::filesystem::path& configuration, const Context& context)
      : root_(root), configuration_(configuration), context_(context) {
    reading_.pipeline.inputs = context.channels;
    reading_.labels = labels_of(root["devices"]["capture"]["labels"], context.channels);
  }

  void add(const Setting& step) {
    if (step["bypassed"].flag()) return;
    const Setting type = step["type"];
    if (type.is("Filter")) {
      add_filters(step);
    } else if (type.is("Mixer")) {
      add_mixer(step["name"]);
    } else if (type.is("Processor")) {
      const Setting processor = definition_of(step["name"], "processors");
      step["name"].refuse(fmt::format("{} is a {}, which is not supported; bypass or remove this step",
                                      excerpt_of(processor.key()), excerpt_of(processor["type"].text())),
                          ErrorCode::unsupported);
    } else {
      type.refuse_choice({"Filter", "Mixer"});
    }
  }

  Reading finish() { return std::move(reading_); }

 private:
  [[nodiscard]] std::size_t channels() const { return reading_.labels.size(); }

  [[nodiscard]] Setting definition_of(const Setting& name, std::string_view section) const {
    const std::string key = expand_tokens(name.text(), context_);
    Setting definition = root_[section][key];
    if (!definition) name.refuse(fmt::format("{} is not defined under {}", excerpt_of(key), section));
    return definition;
  }

  [[nodiscard]] std::vector<std::size_t> channels_of(const Setting& step) const {
    const std::optional<std::vector<Setting>> named = channels_named_by(step);
    std::vector<std::size_t> indices(named ? 0 : channels());
    std::iota(indices.begin(), indices.end(), 0);
    for (const Setting& channel : named.value_or(std::vector<Setting>())) {
      const std::size_t index = channel_among(channel, channels());
      if (std::ranges::count(indices, index) > 0)
        channel.refuse(fmt::format("channel {} is listed twice", index));
      indices.push_back(index);
    }
    return indices;
  }

  void append(const Setting& name, std::variant<FilterStep, MixerStep> step) {
    if (reading_.pipeline.steps.size() == kMostSteps) {
      name.refuse(fmt::format("the pipeline names more than {} filters and mixers", kMostSteps));
    }
    reading_.pipeline.steps.push_back(std::move(step));
  }

  void add_filters(const Setting& step) {
    const std::vector<std::size_t> indices = channels_of(step);
    if (indices.empty()) return;
    const Setting names = step["names"];
    names.require();
    for (const Setting& name : names.items()) {
      const Setting filter = definition_of(name, "filters");
      const auto [found, is_new] = filters_.try_emplace(filter.key(), filters_.size());
      if (is_new)
        reading_.pipeline.filters.push_back(read_filter(filter, configuration_, context_, reading_));
      append(name, FilterStep{.filter = found->second, .channels = indices});
    }
  }

  void add_mixer(const Setting& name) {
    const Setting mixer = definition_of(name, "mixers");
    const auto inputs = static_cast<std::size_t>(mixer["channels"]["in"].whole(1, kMostChannels));
    if (inputs != channels()) {
      name.refuse(fmt::format("the channels.in of {} is {}, but the count of channels here is {}",
                              excerpt_of(mixer.key()), inputs, channels()));
    }
    MixerStep step{.outputs = static_cast<std::size_t>(mixer["channels"]["out"].whole(1, kMostChannels))};
    mixer["mapping"].require();
    for (const Setting& mapping : mixer["mapping"].items()) {
      const std::size_t output = channel_among(mapping["dest"], step.outputs);
      const double audible = mapping["mute"].flag() ? 0 : 1;
      mapping["sources"].require();
      for (const Setting& source : mapping["sources"].items()) {
        step.feeds.push_back({channel_among(source["channel"], inputs), output, audible * factor_of(source)});
      }
    }
    reading_.labels = labels_of(mixer["labels"], step.outputs);
    append(name, std::move(step));
  }

  const Setting& root_;
  const std::filesystem::path& configuration_;
  const Context& context_;
  std::map<std::string, std::size_t> filters_;  ///< Those read so far, and their places in the pipeline's.
  Reading reading_;
};

}  // namespace

Reading read_steps(const Setting& root, const std::filesystem::path& configuration, const Context& context) {
  StepReader reader(root, configuration, context);
  for (const Setting& step : steps_of(root)) reader.add(step);
  return reader.finish();
}

int inputs_needed(const Setting& root) {
  Index inputs = 1;
  for (const Setting& step : steps_of(root)) {
    if (step["bypassed"].flag()) continue;
    if (step["type"].is("Mixer")) {
      const Setting count = root["mixers"][step["name"].text()]["channels"]["in"];
      return static_cast<int>(count ? count.whole(1, kMostChannels) : inputs);
    }
    for (const Setting& channel : channels_named_by(step).value_or(std::vector<Setting>())) {
      inputs = std::max(inputs, channel.whole(0, kMostChannels) + 1);
    }
  }
  return static_cast<int>(inputs);
}

}  // namespace bandwright::internal::camilla
