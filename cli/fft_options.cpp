#include "fft_options.h"

#include "values.h"

namespace bandwright::cli {
namespace {

int parse_axis(std::string_view text) {
  constexpr int kMostAxes = 64;  // In a .npy file.
  return parse_integer(text, -kMostAxes, kMostAxes - 1);
}

}  // namespace

std::vector<OptionGroup> fft_options(FftArguments& arguments) {
  const std::vector<Option> options = {
      {"IN", "", "A .npy file, or - for one on stdin", [&](auto text) { arguments.input = text; },
       Option::Use::positional},
      {"OUT", "", "A .npy file, or - for one on stdout", [&](auto text) { arguments.output = text; },
       Option::Use::positional},
      {"--axes", "A,...", "The axes to transform, from 0, or negative from the end. Default -1, the last",
       [&](auto text) { arguments.axes = parse_list(text, parse_axis); }},
      flag_option("--inverse", "The inverse transform", arguments.inverse),
      flag_option("--real", "Reals to half a spectrum, as rfftn; with --inverse back, as irfftn",
                  arguments.real),
      {"--dct", "T", "The cosine transform of type 2 or 3, as SciPy's dctn; with --inverse, as idctn",
       [&](auto text) {
         arguments.dct = parse_choice<FftKind>(text, {{"2", FftKind::dct2}, {"3", FftKind::dct3}});
       }},
      {"--size", "N",
       "Crop the last of the axes to N, or pad it with zeros. With --real --inverse, N is the length of the "
       "output, by default 2(m-1) for m frequencies",
       [&](auto text) { arguments.size = parse_count(text, kLongestTransform); }},
      {"--norm", "NORM", "The direction that is scaled: backward (default), forward, or ortho for both",
       [&](auto text) {
         arguments.norm = parse_choice<FftNorm>(
             text,
             {{"backward", FftNorm::backward}, {"ortho", FftNorm::ortho}, {"forward", FftNorm::forward}});
       }},
  };
  return {{"Transform", options},
          common_options(arguments.common,
                         "single or double, for the arithmetic and the output. Default single for float16, "
                         "float32 and complex64 input, else double")};
}

}  // namespace bandwright::cli
