#include "sound_options.h"

#include "core/fail.h"
#include "files/sound_file.h"
#include "values.h"

namespace bandwright::cli {

using internal::Clip;
using internal::Dither;
using internal::Length;

namespace {

constexpr auto kInvalid = ErrorCode::invalid_argument;

void check_extension(const std::string& extension, std::string_view text) {
  if (!internal::is_writable_extension(extension))
    internal::fail(kInvalid, "'{}' is not one of wav, flac, w64, aiff, rf64", text);
}

}  // namespace

OptionGroup sound_options(SoundArguments& arguments) {
  constexpr double kDefaultDbfs = -1;
  return {
      "Output",
      {
          {"IN", "", "A sound file, - for WAV on stdin, or record:[NAME]",
           [&](auto text) { arguments.input = text; }, Option::Use::optional_positional},
          {"OUT", "", "A .wav, .flac, .w64 or .aiff file, - for WAV on stdout, or play:[NAME]",
           [&](auto text) { arguments.output = text; }, Option::Use::optional_positional},
          more_inputs_option(arguments.batch),
          out_dir_option(arguments.batch),
          extension_option(arguments.batch, "wav, but convolve keeps a lossless input's", check_extension),
          {"--gapless", "", "In a batch, carry each file's tail into the next. Implies --length input",
           [&](auto) {
             require_batch(arguments.batch);
             arguments.batch.gapless = true;
             arguments.length = Length::input;
           },
           Option::Use::flag},
          {"--length", "L",
           "full (default) keeps the filters' tail; input is as long as the input; aligned also removes the "
           "filters' latency",
           [&](auto text) {
             arguments.length = parse_choice<Length>(
                 text, {{"full", Length::full}, {"input", Length::input}, {"aligned", Length::aligned}});
             if (arguments.batch.gapless && arguments.length == Length::full)
               internal::fail(kInvalid, "--gapless keeps every length; give input or aligned");
           }},
          {"--format", "F", "s16, s24, s32, f32 or f64. By default float and s32 input keep their format",
           [&](auto text) { arguments.format = parse_format(text); }},
          {"--normalize", "DBFS",
           "One gain for all outputs, and for a whole batch, that puts the peak at DBFS, default -1. Reads "
           "IN twice",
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
