#include "files/camilla/filters.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "audio/design/delay.h"
#include "core/decibels.h"
#include "files/camilla/conv_filter.h"
#include "files/camilla/recursive_filters.h"

namespace bandwright::internal::camilla {
namespace {

constexpr auto kShapedDithers = std::to_array<std::string_view>(
    {"Highpass",      "Fweighted441", "FweightedLong441", "FweightedShort441", "Gesemann441",
     "Gesemann48",    "Lipshitz441",  "LipshitzLong441",  "Shibata441",        "ShibataHigh441",
     "ShibataLow441", "Shibata48",    "ShibataHigh48",    "ShibataLow48",      "Shibata882",
     "ShibataLow882", "Shibata96",    "ShibataLow96",     "Shibata192",        "ShibataLow192"});

LinearFilter read_gain(const Setting& parameters) {
  parameters["gain"].require();
  return {.gain = factor_of(parameters)};
}

LinearFilter read_delay(const Setting& parameters, int rate) {
  const Setting unit = parameters["unit"];
  const Setting delay = parameters["delay"];
  const double per_second =
      unit ? unit.choice<double>({{"ms", 1e3}, {"us", 1e6}, {"mm", 343e3}, {"samples", 0}}) : 1e3;
  const double frames = per_second == 0 ? delay.number() : delay.number() / per_second * rate;
  if (frames < 0) delay.refuse("must not be negative; delay the other channels instead");
  if (frames > kMaxDelay) delay.refuse(fmt::format("is {:g} samples; the most is {}", frames, kMaxDelay));
  return {.delay = parameters["subsample"].flag() ? frames : std::round(frames)};
}

/// The fader is at 0 dB, unless its limit keeps it lower.
LinearFilter read_volume(const Setting& parameters) {
  return {.gain = from_decibels(std::min(0.0, parameters["limit"].decibels(0)))};
}

Shaper read_limiter(const Setting& parameters) {
  return {.kind = parameters["soft_clip"].flag() ? Shaper::Kind::soft_limit : Shaper::Kind::hard_limit,
          .level = from_decibels(parameters["clip_limit"].decibels(0))};
}

Shaper read_dither(const Setting& parameters, std::vector<std::string>& warnings) {
  constexpr double kAmplitudeOfTpdf = 2;  // In steps, from peak to peak.
  const Setting type = parameters["type"];
  const Setting amplitude = parameters["amplitude"];
  const double step = std::ldexp(1.0, 1 - static_cast<int>(parameters["bits"].whole(2, 32)));
  if (type.is("None") || (amplitude && amplitude.number() == 0)) {
    return {.kind = Shaper::Kind::quantise, .level = step};
  }
  if (std::ranges::any_of(kShapedDithers, [&](std::string_view name) { return type.is(name); })) {
    warnings.push_back(
        fmt::format("{}: {} dither is shaped, which is not supported; flat TPDF takes its place",
                    type.place(), type.text()));
  } else if (!type.is("Flat")) {
    type.refuse_choice({"None", "Flat"});
  } else if (amplitude && amplitude.positive() != kAmplitudeOfTpdf) {
    warnings.push_back(fmt::format("{}: {} is not supported; TPDF of amplitude 2 takes its place",
                                   amplitude.place(), amplitude.number()));
  }
  return {.kind = Shaper::Kind::dither, .level = step};
}

}  // namespace

double factor_of(const Setting& settings) {
  constexpr double kLargestFactor = 1e15;  // 300 dB.
  const Setting gain = settings["gain"];
  const Setting scale = settings["scale"];
  const bool is_linear = scale && scale.choice<bool>({{"dB", false}, {"linear", true}});
  // CamillaDSP takes a missing gain as 0 on either scale, which on this one is silence.
  if (is_linear) gain.require();
  const double factor =
      is_linear ? gain.number(-kLargestFactor, kLargestFactor) : from_decibels(gain.decibels(0));
  const double sign = settings["inverted"].flag() ? -1 : 1;
  return settings["mute"].flag() ? 0 : sign * factor;
}

NamedFilter read_filter(const Setting& filter, const std::filesystem::path& configuration,
                        const Context& context, Reading& reading) {
  const std::string name = filter.place();
  const Setting type = filter["type"];
  const Setting parameters = filter["parameters"];
  if (type.is("Conv")) return {name, read_conv(filter, configuration, context, reading)};
  if (type.is("Biquad")) return {name, read_biquad(parameters, context.rate)};
  if (type.is("BiquadCombo")) return {name, read_biquad_combo(parameters, context.rate)};
  if (type.is("DiffEq")) return {name, read_difference_equation(parameters, reading.warnings)};
  if (type.is("Gain")) return {name, read_gain(parameters)};
  if (type.is("Delay")) return {name, read_delay(parameters, context.rate)};
  if (type.is("Volume")) return {name, read_volume(parameters)};
  if (type.is("Loudness")) return {name, read_loudness(parameters, context.rate)};
  if (type.is("Limiter")) return {name, read_limiter(parameters)};
  if (type.is("Dither")) return {name, read_dither(parameters, reading.warnings)};
  type.refuse_choice({"Conv", "Biquad", "BiquadCombo", "DiffEq", "Gain", "Delay", "Volume", "Loudness",
                      "Limiter", "Dither"});
}

}  // namespace bandwright::internal::camilla
