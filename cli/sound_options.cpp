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
           Option::Use::optional_positional},
          {"OUT", "", "A .wav, .flac, .w64 or .aiff file, or - for WAV on stdout",
           [&](auto text) { arguments.output = text; }, Option::Use::optional_positional},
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

Option gain_option(double& gain_db) {
  return {"--gain", "DB", "One gain for all outputs", [&](auto text) { gain_db = parse_decibels(text); }};
}

}  // namespace bandwright::cli
