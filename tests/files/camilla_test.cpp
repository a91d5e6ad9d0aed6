#include <fmt/format.h>

#include "files/camilla/configuration.h"
#include "support.h"

namespace bandwright::internal::camilla {
namespace {

using namespace std::string_literals;

class Camilla : public InFolder {
 protected:
  Reading read(std::string_view text) {
    const auto fit = [](Coefficients coefficients, const std::string&) {
      return LinearFilter{.taps = std::move(coefficients.channels.at(0))};
    };
    return Configuration(put("c.yml", text)).read_pipeline({.rate = 48000, .channels = 2, .fit = fit});
  }

  /// `parameters` are on line 4.
  static std::string using_filter(std::string_view type, std::string_view parameters) {
    return fmt::format(
        "filters:\n  f:\n    type: {}\n    parameters: {{{}}}\npipeline: [{{type: Filter, names: [f]}}]\n",
        type, parameters);
  }

  LinearFilter filter(std::string_view type, std::string_view parameters) {
    return std::get<LinearFilter>(read(using_filter(type, parameters)).pipeline.filters.at(0).action);
  }

  std::string refusal(std::string_view text) {
    return error_of([&] { read(text); });
  }

  std::string refusal(std::string_view type, std::string_view parameters) {
    return refusal(using_filter(type, parameters));
  }
};

TEST_F(Camilla, DelaysHaveFourUnitsAndAreRoundedUnlessSubsample) {
  EXPECT_EQ(filter("Delay", "delay: 0.26, unit: null").delay, 12);
  EXPECT_DOUBLE_EQ(filter("Delay", "delay: 260, unit: us, subsample: true").delay, 12.48);
  EXPECT_EQ(filter("Delay", "delay: 343, unit: mm").delay, 48);
  EXPECT_EQ(filter("Delay", "delay: 2.5, unit: samples").delay, 3);
  EXPECT_EQ(filter("Delay", "delay: 0").delay, 0);
}

TEST_F(Camilla, GainsAndFaders) {
  EXPECT_DOUBLE_EQ(filter("Gain", "gain: -20, inverted: true, scale: ~").gain, -0.1);
  EXPECT_EQ(filter("Gain", "gain: -20, scale: linear").gain, -20);
  EXPECT_EQ(filter("Gain", "gain: 6, mute: Yes").gain, 0);
  EXPECT_EQ(filter("Volume", "fader: Aux1, ramp_time: 200, limit: 10").gain, 1);
  EXPECT_DOUBLE_EQ(filter("Volume", "fader: Aux1, limit: -20").gain, 0.1);
  EXPECT_THAT(filter("Loudness", "reference_level: -25, attenuate_mid: true").sections, IsEmpty());
}

TEST_F(Camilla, RawSamplesInBothSpellings) {
  const std::vector<std::tuple<std::string, std::string, std::string>> halves = {
      {"S16LE", "S16_LE", "\0\xC0"s},
      {"S24LE3", "S24_3_LE", "\0\0\xC0"s},
      {"S24LE", "S24_4_RJ_LE", "\0\0\xC0\0"s},
      {"S24_4_LJ_LE", "S24_4_LJ_LE", "\x7F\0\0\xC0"s},
      {"S32LE", "S32_LE", "\0\0\0\xC0"s},
      {"FLOAT32LE", "F32_LE", "\0\0\0\xBF"s},
      {"FLOAT64LE", "F64_LE", "\0\0\0\0\0\0\xE0\xBF"s}};
  for (const auto& [older, newer, sample] : halves) {
    put("taps_48000_2", fmt::format("abc{0}{0}{0}", sample));
    const auto taps = [&](std::string_view format, std::size_t count) {
      return filter("Conv", fmt::format("type: Raw, filename: taps_$samplerate$_$channels$, format: {}, "
                                        "skip_bytes_lines: 3, read_bytes_lines: {}",
                                        format, count))
          .taps;
    };
    EXPECT_THAT(taps(older, 0), ElementsAre(-0.5, -0.5, -0.5)) << older;
    EXPECT_THAT(taps(newer, 2 * sample.size() + 1), ElementsAre(-0.5, -0.5)) << newer;
  }
}

TEST_F(Camilla, RawTextSkipsAndCountsLines) {
  put("taps.txt", "3\r\n0.5\r\n0.25\r\n0.5x\r\n");
  const std::string raw = "type: Raw, filename: taps.txt, skip_bytes_lines: 1";
  EXPECT_THAT(filter("Conv", raw + ", read_bytes_lines: 2").taps, ElementsAre(0.5, 0.25));
  EXPECT_THAT(refusal("Conv", raw), AllOf(HasSubstr("c.yml, line 4"), HasSubstr("taps.txt, line 4")));
  EXPECT_THAT(refusal("Conv", raw + ", format: S16LE"), HasSubstr("is text, not samples"));
}

TEST_F(Camilla, NumbersAsPeopleWriteThem) {
  const auto taps = [&](const std::string& list) {
    return filter("Conv", "type: Values, values: " + list).taps;
  };
  EXPECT_THAT(taps("[1e3, +.5, '2', \"-1,25\", '0,125', 1E-2, !!float 3]"),
              ElementsAre(1000, 0.5, 2, -1.25, 0.125, 0.01, 3));
  EXPECT_THAT(taps("[1,0,\n      0,25]"), ElementsAre(1, 0, 0, 25));
  for (const std::string list : {"[0,5, 0,25]", "[-0,5]", "[1,05]"}) {
    EXPECT_THAT(error_of([&] { taps(list); }), HasSubstr("may be one number or two")) << list;
  }
  EXPECT_THAT(refusal("Gain", "gain: '1,000'"), HasSubstr("may mark thousands"));
  EXPECT_THAT(refusal("Gain", "gain: -3,5"), HasSubstr("decimal comma"));
  for (const std::string value : {".nan", "inf", "1e999", "3 dB", "[3]"}) {
    EXPECT_THAT(refusal("Gain", "gain: " + value), HasSubstr("line 4: filters.f.parameters.gain: must be a"))
        << value;
  }
}

TEST_F(Camilla, ParametersThatMakeNoSense) {
  const std::vector<std::array<std::string, 3>> cases = {
      {"Biquad", "type: Lowpass, freq: 24000, q: 1", "freq: 24000 Hz is not below half"},
      {"Biquad", "type: Lowpass, freq: 100", "q: is missing"},
      {"Biquad", "type: Lowpass, freq: 100, q: 0", "q: must be above 0"},
      {"Biquad", "type: Notch, freq: 100, q: 1, bandwidth: 1", "not both"},
      {"Biquad", "type: Lowshelf, freq: 100, gain: 1, slope: 13", "at most 12"},
      {"Biquad", "type: Bell", "\"Bell\" is not supported; use one of Free, "},
      {"BiquadCombo", "type: LinkwitzRileyLowpass, freq: 100, order: 3", "must be even"},
      {"BiquadCombo", "type: ButterworthLowpass, freq: 100, order: 2.5", "whole number"},
      {"DiffEq", "a: [0, 1]", "must not begin with 0"},
      {"Delay", "delay: -1", "must not be negative"},
      {"Delay", "delay: 1, unit: feet", "ms, us, mm, samples"},
      {"Conv", "type: Values, values: []", "is empty"},
      {"Conv", "type: Wav, filename: gone.wav", "there is no file \"gone.wav\""},
      {"Dither", "type: Pink, bits: 16", "\"Pink\" is not supported"},
      {"Reverb", "size: 3", "\"Reverb\" is not supported"}};
  for (const auto& [type, parameters, phrase] : cases) {
    EXPECT_THAT(refusal(type, parameters), AllOf(HasSubstr("c.yml, line "), HasSubstr(phrase)));
  }
}

TEST_F(Camilla, KeysAreCheckedEverywhereButInTheSoundCardsSettings) {
  EXPECT_THAT(refusal("title: a\nfilter: {}"), HasSubstr("line 2: filter: is an unknown key"));
  EXPECT_THAT(refusal("filters:\n  unused: {type: Gain, parameters: {gian: 1}}"),
              HasSubstr("line 2: filters.unused.parameters.gian: is an unknown key"));
  EXPECT_THAT(refusal("filters:\n  f: {type: Gain}\n  f: {type: Gain}"),
              HasSubstr("line 3: filters.f: is a duplicate of the key on line 2"));
  EXPECT_THAT(refusal("pipeline:\n- type: Filter\n  name: f"),
              HasSubstr("line 3: pipeline[0].name: is an unknown"));
  EXPECT_THAT(read("devices: {chunksize: 1, chunksize: 2, new: 3}").labels, ElementsAre("", ""));
  EXPECT_THAT(refusal("devices: {playback: {channels: 2, channels: 4}}"), HasSubstr("is a duplicate"));
}

TEST_F(Camilla, OnlyWhatIsUsedMustBeSupported) {
  const std::string definitions =
      "filters:\n"
      "  gone: {type: Conv, parameters: {type: Wav, filename: gone.wav}}\n"
      "  new: {type: Reverb, parameters: {size: 3}}\n"
      "processors: {squash: {type: Compressor, parameters: {factor: 5}}}\n"
      "pipeline:\n"
      "- {type: Filter, names: [gone, new, undefined], bypassed: true}\n"
      "- {type: Filter, names: [gone, new], channels: []}\n"
      "- {type: Processor, name: squash, bypassed: ";
  EXPECT_THAT(read(definitions + "true}").pipeline.steps, IsEmpty());
  EXPECT_THAT(refusal(definitions + "null}"),
              AllOf(HasSubstr("line 8"), HasSubstr("\"squash\" is a \"Compressor\"")));
}

TEST_F(Camilla, StepsMustFitTheChannelsAtTheirPlace) {
  const std::string mixer =
      "mixers: {m: {channels: {in: 2, out: 1}, mapping: []}}\npipeline:\n- {type: Mixer, name: m}\n";
  EXPECT_THAT(refusal(mixer + "- {type: Filter, channel: 1, names: []}"),
              HasSubstr("line 4: pipeline[1].channel: there is no channel 1"));
  EXPECT_THAT(refusal(mixer + "- {type: Filter, channels: [0, 0], names: []}"), HasSubstr("listed twice"));
  EXPECT_THAT(refusal(mixer + "- {type: Filter, names: [f]}"),
              HasSubstr("\"f\" is not defined under filters"));
  EXPECT_THAT(refusal(mixer + "- {type: Mixer, name: m}"),
              HasSubstr("is 2, but the count of channels here is 1"));
  EXPECT_THAT(refusal(mixer + "devices: {playback: {channels: 2}}"), HasSubstr("the pipeline ends with 1"));
}

TEST_F(Camilla, MergeKeysYieldToWhatIsWritten) {
  const Reading reading = read(
      "filters:\n"
      "  a: {type: Gain, parameters: &first {gain: 2, scale: linear}}\n"
      "  b: {type: Gain, parameters: &second {gain: 3, inverted: true}}\n"
      "  c: {type: Gain, parameters: {<<: [*first, *second]}}\n"
      "  d: {type: Gain, parameters: {gain: 5, <<: *first}}\n"
      "pipeline: [{type: Filter, names: [c, d]}]");
  EXPECT_EQ(std::get<LinearFilter>(reading.pipeline.filters.at(0).action).gain, -2);
  EXPECT_EQ(std::get<LinearFilter>(reading.pipeline.filters.at(1).action).gain, 5);
}

TEST_F(Camilla, YamlThatWouldLoseSettingsOrNeverEnd) {
  EXPECT_THAT(refusal("title: \"open\npipeline: []\n"), HasSubstr("quote is never closed"));
  EXPECT_THAT(refusal("title: a\n---\npipeline: []\n"), HasSubstr("line 3: a second document"));
  EXPECT_THAT(refusal("filters:\n\tf:\n\t\ttype: Gain\n"), HasSubstr("line 2: is indented with a tab"));
  EXPECT_THAT(refusal("title: \"C:\\Users\""), HasSubstr("single quotes"));
  EXPECT_THAT(refusal("```yaml\ntitle: a\n```\n"), HasSubstr("remove the lines of ```"));
  EXPECT_THAT(refusal("# nothing\n"), HasSubstr("is empty"));
  EXPECT_THAT(refusal(","), HasSubstr("not valid YAML"));
  EXPECT_THAT(refusal("title: &loop [*loop]"), HasSubstr("inside its own anchor"));
  EXPECT_THAT(refusal("title: " + std::string(1000, '[') + std::string(1000, ']')), HasSubstr("nest over"));
  std::string doubling = "a0: &a0 [1, 1]\n";
  for (int level = 1; level < 25; ++level)
    doubling += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", level, level - 1);
  EXPECT_THAT(refusal(doubling), HasSubstr("the aliases repeat over"));
}

}  // namespace
}  // namespace bandwright::internal::camilla
