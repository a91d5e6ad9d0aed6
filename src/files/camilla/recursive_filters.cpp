#include "files/camilla/recursive_filters.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "audio/design/biquad.h"
#include "core/decibels.h"
#include "files/camilla/known_keys.h"

namespace bandwright::internal::camilla {
namespace {

using biquad::Side;
using Sections = std::vector<Recursion>;

/// Far beyond it, the resonances between sections drown the result in rounding.
constexpr Index kHighestOrder = 64;
constexpr std::size_t kMostBands = 1024;
constexpr std::size_t kMostFeedback = 16384;  // The test for stability takes its square.
constexpr double kSteepestSlope = 12;

/// In cycles a sample. `origin` takes the blame for it.
double below_nyquist(double hertz, int rate, const Setting& origin) {
  if (hertz >= rate / 2.0) {
    origin.refuse(fmt::format("{:g} Hz is not below half the sample rate of {} Hz; lower it", hertz, rate));
  }
  return hertz / rate;
}

double frequency_of(const Setting& hertz, int rate) { return below_nyquist(hertz.positive(), rate, hertz); }

/// Whether the width is given by `q`, and not by the other key that can give it.
bool has_q(const Setting& parameters, std::string_view other) {
  const bool by_q = static_cast<bool>(parameters["q"]);
  if (by_q == static_cast<bool>(parameters[other])) {
    parameters.refuse(fmt::format("give either q or {}{}", other, by_q ? ", not both" : ""));
  }
  return by_q;
}

double q_of_band(const Setting& parameters, double frequency) {
  return has_q(parameters, "bandwidth")
             ? parameters["q"].positive()
             : biquad::q_of_bandwidth(frequency, parameters["bandwidth"].positive());
}

Recursion read_shelf(const Setting& parameters, Side side, double frequency) {
  const double gain = parameters["gain"].decibels();
  if (has_q(parameters, "slope")) return biquad::shelf(side, frequency, gain, parameters["q"].positive());
  const Setting slope = parameters["slope"];
  if (slope.positive() > kSteepestSlope) slope.refuse("must be at most 12 dB an octave; use q for more");
  return biquad::shelf(side, frequency, gain, biquad::q_of_slope(gain, slope.positive()));
}

Recursion read_section(const Setting& parameters, int rate) {
  using namespace biquad;
  const Setting type = parameters["type"];
  const auto at = [&](std::string_view key = "freq") { return frequency_of(parameters[key], rate); };
  const auto q = [&](std::string_view key = "q") { return parameters[key].positive(); };
  const auto gain = [&] { return parameters["gain"].decibels(); };
  const auto value = [&](std::string_view key) { return parameters[key].number(); };
  if (type.is("Free")) return {{value("b0"), value("b1"), value("b2")}, {1, value("a1"), value("a2")}};
  if (type.is("Highpass")) return pass(Side::high, at(), q());
  if (type.is("Lowpass")) return pass(Side::low, at(), q());
  if (type.is("HighpassFO")) return first_order_pass(Side::high, at());
  if (type.is("LowpassFO")) return first_order_pass(Side::low, at());
  if (type.is("Peaking")) return peak(at(), gain(), q_of_band(parameters, at()));
  if (type.is("Highshelf")) return read_shelf(parameters, Side::high, at());
  if (type.is("Lowshelf")) return read_shelf(parameters, Side::low, at());
  if (type.is("HighshelfFO")) return first_order_shelf(Side::high, at(), gain());
  if (type.is("LowshelfFO")) return first_order_shelf(Side::low, at(), gain());
  if (type.is("Notch")) return notch(at(), q_of_band(parameters, at()));
  if (type.is("Bandpass")) return band_pass(at(), q_of_band(parameters, at()));
  if (type.is("Allpass")) return all_pass(at(), q_of_band(parameters, at()));
  if (type.is("AllpassFO")) return first_order_all_pass(at());
  if (type.is("GeneralNotch")) {
    const Side unity = parameters["normalize_at_dc"].flag() ? Side::low : Side::high;
    return general_notch(at("freq_z"), at("freq_p"), q("q_p"), unity);
  }
  if (type.is("LinkwitzTransform")) {
    return linkwitz_transform(at("freq_act"), q("q_act"), at("freq_target"), q("q_target"));
  }
  refuse_type(type, "Biquad");
}

Sections read_butterworth(const Setting& parameters, Side side, int rate) {
  const auto order = static_cast<int>(parameters["order"].whole(1, kHighestOrder));
  return biquad::butterworth(side, frequency_of(parameters["freq"], rate), order);
}

Sections read_linkwitz_riley(const Setting& parameters, Side side, int rate) {
  const auto order = static_cast<int>(parameters["order"].whole(2, kHighestOrder));
  if (order % 2 != 0)
    parameters["order"].refuse("must be even for Linkwitz-Riley; Butterworth has odd orders");
  return biquad::linkwitz_riley(side, frequency_of(parameters["freq"], rate), order);
}

/// The treble ends `gain` above the bass.
Sections read_tilt(const Setting& parameters, int rate) {
  constexpr double kBassHertz = 110, kTrebleHertz = 3500, kQ = 0.35;
  const double gain = parameters["gain"].decibels();
  const double treble = below_nyquist(kTrebleHertz, rate, parameters);
  return {biquad::shelf(Side::low, kBassHertz / rate, -gain / 2, kQ),
          biquad::shelf(Side::high, treble, gain / 2, kQ)};
}

Sections read_five_points(const Setting& parameters, int rate) {
  Sections sections;
  for (const std::string point : {"ls", "p1", "p2", "p3", "hs"}) {
    const double frequency = frequency_of(parameters["f" + point], rate);
    const double gain = parameters["g" + point].decibels();
    const double q = parameters["q" + point].positive();
    sections.push_back(point[0] == 'p'
                           ? biquad::peak(frequency, gain, q)
                           : biquad::shelf(point == "ls" ? Side::low : Side::high, frequency, gain, q));
  }
  return sections;
}

/// The range is cut into bands of equal width in octaves, with a peak of that width in the middle of each.
Sections read_graphic_equalizer(const Setting& parameters, int rate) {
  const double lowest = parameters["freq_min"] ? parameters["freq_min"].positive() : 20;
  const double highest = parameters["freq_max"] ? parameters["freq_max"].positive() : 20000;
  if (lowest >= highest) parameters.refuse("freq_min must be below freq_max");
  const std::size_t bands = parameters["gains"].numbers().size();
  if (bands > kMostBands) parameters["gains"].refuse(fmt::format("has more than {} bands", kMostBands));
  const double octaves = std::log2(highest / lowest) / static_cast<double>(bands);
  Sections sections;
  for (const Setting& gain : parameters["gains"].items()) {
    const double hertz = lowest * std::exp2((static_cast<double>(sections.size()) + 0.5) * octaves);
    const double frequency = below_nyquist(hertz, rate, parameters["freq_max"]);
    sections.push_back(biquad::peak(frequency, gain.decibels(), biquad::q_of_bandwidth(frequency, octaves)));
  }
  return sections;
}

/// A list that is missing or empty stands for 1.
std::vector<double> polynomial_of(const Setting& list) {
  std::vector<double> values = list ? list.numbers() : std::vector<double>();
  if (values.empty()) values = {1};
  return values;
}

}  // namespace

LinearFilter read_biquad(const Setting& parameters, int rate) {
  return {.sections = {read_section(parameters, rate)}};
}

LinearFilter read_biquad_combo(const Setting& parameters, int rate) {
  const Setting type = parameters["type"];
  if (type.is("ButterworthHighpass")) return {.sections = read_butterworth(parameters, Side::high, rate)};
  if (type.is("ButterworthLowpass")) return {.sections = read_butterworth(parameters, Side::low, rate)};
  if (type.is("LinkwitzRileyHighpass"))
    return {.sections = read_linkwitz_riley(parameters, Side::high, rate)};
  if (type.is("LinkwitzRileyLowpass")) return {.sections = read_linkwitz_riley(parameters, Side::low, rate)};
  if (type.is("Tilt")) return {.sections = read_tilt(parameters, rate)};
  if (type.is("FivePointPeq")) return {.sections = read_five_points(parameters, rate)};
  if (type.is("GraphicEqualizer")) return {.sections = read_graphic_equalizer(parameters, rate)};
  refuse_type(type, "BiquadCombo");
}

// The boosts begin at the reference level and are whole 20 dB below it, so only a level above 0 dB has any.
LinearFilter read_loudness(const Setting& parameters, int rate) {
  constexpr double kBassHertz = 70, kTrebleHertz = 3500, kUsualBoost = 10;
  const double share = std::clamp(parameters["reference_level"].decibels() / 20, 0.0, 1.0);
  const double bass = share * parameters["low_boost"].decibels(kUsualBoost);
  const double treble = share * parameters["high_boost"].decibels(kUsualBoost);
  const bool lowers_the_rest = parameters["attenuate_mid"].flag();
  if (share == 0) return {};
  const auto shelf = [&](Side side, double hertz, double gain) {
    return biquad::shelf(side, below_nyquist(hertz, rate, parameters), gain,
                         biquad::q_of_slope(gain, kSteepestSlope));
  };
  return {.gain = lowers_the_rest ? from_decibels(-std::max(bass, treble)) : 1,
          .sections = {shelf(Side::low, kBassHertz, bass), shelf(Side::high, kTrebleHertz, treble)}};
}

LinearFilter read_difference_equation(const Setting& parameters, std::vector<std::string>& warnings) {
  const Setting feedback = parameters["a"];
  std::vector<double> a = polynomial_of(feedback);
  if (a.size() > kMostFeedback) feedback.refuse(fmt::format("has more than {} coefficients", kMostFeedback));
  const double first = a[0];
  if (first == 0) feedback.refuse("must not begin with 0; its first value is a0, which is usually 1");
  if (first != 1) {
    warnings.push_back(
        fmt::format("{}: all coefficients are divided by a0, which is {}; CamillaDSP takes it as 1",
                    feedback.place(), first));
  }
  for (double& coefficient : a) coefficient /= first;
  while (a.back() == 0) a.pop_back();
  return {.gain = 1 / first, .taps = polynomial_of(parameters["b"]), .sections = {{.b = {1}, .a = a}}};
}

}  // namespace bandwright::internal::camilla
