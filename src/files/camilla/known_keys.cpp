#include "files/camilla/known_keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "files/text.h"

namespace bandwright::internal::camilla {
namespace {

struct Parameters {
  std::string_view kind;  ///< The filter's `type`.
  std::string_view type;  ///< That among its parameters, or empty for any.
  std::string_view keys;
};

constexpr auto kParameters = std::to_array<Parameters>({
    {"Conv", "Raw", "type filename format skip_bytes_lines read_bytes_lines"},
    {"Conv", "Wav", "type filename channel"},
    {"Conv", "Values", "type values"},
    {"Conv", "Dummy", "type length"},
    {"Biquad", "Free", "type a1 a2 b0 b1 b2"},
    {"Biquad", "Highpass", "type freq q"},
    {"Biquad", "Lowpass", "type freq q"},
    {"Biquad", "HighpassFO", "type freq"},
    {"Biquad", "LowpassFO", "type freq"},
    {"Biquad", "Peaking", "type freq gain q bandwidth"},
    {"Biquad", "Highshelf", "type freq gain q slope"},
    {"Biquad", "Lowshelf", "type freq gain q slope"},
    {"Biquad", "HighshelfFO", "type freq gain"},
    {"Biquad", "LowshelfFO", "type freq gain"},
    {"Biquad", "Notch", "type freq q bandwidth"},
    {"Biquad", "Bandpass", "type freq q bandwidth"},
    {"Biquad", "Allpass", "type freq q bandwidth"},
    {"Biquad", "AllpassFO", "type freq"},
    {"Biquad", "GeneralNotch", "type freq_p freq_z q_p normalize_at_dc"},
    {"Biquad", "LinkwitzTransform", "type freq_act q_act freq_target q_target"},
    {"BiquadCombo", "ButterworthHighpass", "type freq order"},
    {"BiquadCombo", "ButterworthLowpass", "type freq order"},
    {"BiquadCombo", "LinkwitzRileyHighpass", "type freq order"},
    {"BiquadCombo", "LinkwitzRileyLowpass", "type freq order"},
    {"BiquadCombo", "Tilt", "type gain"},
    {"BiquadCombo", "FivePointPeq", "type fls gls qls fp1 gp1 qp1 fp2 gp2 qp2 fp3 gp3 qp3 fhs ghs qhs"},
    {"BiquadCombo", "GraphicEqualizer", "type gains freq_min freq_max"},
    {"DiffEq", "", "a b"},
    {"Gain", "", "gain scale inverted mute"},
    {"Delay", "", "delay unit subsample"},
    {"Volume", "", "fader ramp_time limit"},
    {"Loudness", "", "reference_level high_boost low_boost fader attenuate_mid"},
    {"Limiter", "", "clip_limit soft_clip"},
    {"Dither", "Flat", "type bits amplitude"},
    {"Dither", "", "type bits"},
});

/// `keys` has spaces between them.
void allow_only(const Setting& map, std::string_view keys) {
  std::vector<std::string_view> known;
  while (!keys.empty()) known.push_back(take_until(keys, ' '));
  for (const Setting& entry : map.entries()) {
    if (std::ranges::count(known, entry.key()) > 0) continue;
    // YAML reads {gain: 1,5} as two keys.
    if (!entry && !entry.key().empty() && is_digit(entry.key()[0])) {
      entry.refuse("is an unknown key; if a decimal comma comes before it, use a point");
    }
    entry.refuse(fmt::format("is an unknown key; here there are {}", fmt::join(known, ", ")));
  }
}

void refuse_duplicates(const Setting& setting, std::string_view exempt_key = {}) {
  if (setting.is_list()) {
    for (const Setting& item : setting.items()) refuse_duplicates(item);
  }
  if (!setting.is_map()) return;
  std::set<std::string> seen;
  for (const Setting& entry : setting.entries()) {
    // Looking it up finds both, and refuses the second.
    if (!seen.insert(entry.key()).second) setting[entry.key()];
    if (exempt_key.empty() || entry.key() != exempt_key) refuse_duplicates(entry);
  }
}

void check_filter(const Setting& filter) {
  allow_only(filter, "type description parameters");
  const Setting kind = filter["type"];
  const Setting parameters = filter["parameters"];
  for (const Parameters& known : kParameters) {
    if (!kind.is(known.kind) || !(known.type.empty() || parameters["type"].is(known.type))) continue;
    allow_only(parameters, known.keys);
    return;
  }
}

void check_mixer(const Setting& mixer) {
  allow_only(mixer, "description channels labels mapping");
  allow_only(mixer["channels"], "in out");
  for (const Setting& mapping : mixer["mapping"].items()) {
    allow_only(mapping, "dest mute sources");
    for (const Setting& source : mapping["sources"].items()) {
      allow_only(source, "channel gain scale inverted mute");
    }
  }
}

void check_step(const Setting& step) {
  // First whatever its type, so that a misspelt `type` is called that and not missing.
  allow_only(step, "type name names channel channels bypassed description");
  if (step["type"].is("Filter")) allow_only(step, "type names channel channels bypassed description");
  if (step["type"].is("Mixer") || step["type"].is("Processor")) {
    allow_only(step, "type name bypassed description");
  }
}

}  // namespace

void check_keys(const Setting& root) {
  allow_only(root, "title description devices filters mixers processors pipeline");
  refuse_duplicates(root, "devices");
  for (const Setting& filter : root["filters"].entries()) check_filter(filter);
  for (const Setting& mixer : root["mixers"].entries()) check_mixer(mixer);
  for (const Setting& processor : root["processors"].entries()) {
    allow_only(processor, "type description parameters");
  }
  for (const Setting& step : steps_of(root)) check_step(step);
}

std::vector<Setting> steps_of(const Setting& root) {
  const Setting pipeline = root["pipeline"];
  return pipeline.is_map() ? std::vector{pipeline} : pipeline.items();
}

void refuse_type(const Setting& type, std::string_view kind) {
  std::vector<std::string_view> types;
  for (const Parameters& known : kParameters) {
    if (known.kind == kind) types.push_back(known.type);
  }
  type.refuse_choice(types);
}

}  // namespace bandwright::internal::camilla
