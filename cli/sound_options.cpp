#include "sound_options.h"

#include "values.h"

namespace bandwright::cli {

using internal::Clip;
using internal::Dither;
using internal::Length;

OptionGroup sound_options(SoundArguments& arguments) {
  constexpr double kDefaultDbfs = -1;
  return {
      "Output",
      {
          {"IN", "", "A sound file, or - for WAV on stdin", [&](auto text) { arguments.input = text; },
           Option::Use::positional},
          {"OUT", "", "A .wav, .flac, .w64 or .aiff file, or - for WAV on stdout",
           [&](auto text) { arguments.output = text; }, Option::Use::positional},
          {"--length", "L",
           "full (default) keeps the filters' tail; input is as long as the input; aligned also removes the "
           "filters' latency",
           [&](auto text) {
             arguments.length = parse_choice<Length>(
                 text, {{"full", Length::full}, {"input", Length::input}, {"aligned", Length::aligned}});
           }},
          {"--format", "F", "s16, s24, s32, f32 or f64. By default float and s32 input keep their format",
           [&](auto text) { arguments.format = parse_format(text); }},
          {"--normalize", "DBFS",
           "One gain for all outputs that puts the peak at DBFS, default -1. Reads IN twice",
           [&](auto text) { arguments.normalize_dbfs = text.empty() ? kDefaultDbfs : parse_decibels(text); },
           Option::Use::attached},
          {"--clip", "C", "hard (default), or soft to round off what passes 0.95",
           [&](auto text) {
             arguments.clip = parse_choice<Clip>(text, {{"hard", Clip::hard}, {"soft", Clip::soft}});
           }},
          {"--dither", "D", "none or tpdf. Default tpdf for s16, else none",
           [&](auto text) {
             arguments.dither = parse_choice<Dither>(text, {{"none", Dither::none}, {"tpdf", Dither::tpdf}});
           }},
      }};
}

Option fir_format_option(std::optional<internal::SampleFormat>& format) {
  return {"--fir-format", "F",
          "Samples of headerless coefficients: s16, s24, s32, f32 or f64. Default f32 for .pcm and .bin. "
          "Whatever it says, .dbl and .f64 are f64, and .f32 is f32",
          [&](auto text) { format = parse_format(text); }};
}

}  // namespace bandwright::cli
