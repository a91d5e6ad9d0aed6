#include "noise_options.h"

#include "image_values.h"

namespace bandwright::cli {

OptionGroup noise_options(NoiseArguments& arguments) {
  const auto take_notch = [&](std::string_view text) {
    if (text == "auto") {
      arguments.finds_notches = true;
    } else {
      arguments.notches.push_back(parse_notch(text));
    }
  };
  return {"Periodic noise and masks, with wrap edges",
          {
              {"--notch", "FX,FY[,R]",
               "Remove that frequency, in cycles per pixel, with a hole of radius R or as wide as its peak "
               "needs. It repeats. --notch auto finds the peaks itself",
               take_notch, Option::Use::repeated},
              {"--mask", "FILE", "Multiply by a picture of the gain, laid out like a spectrum. White passes",
               [&](auto text) { arguments.mask = text; }},
              {"--save-mask", "FILE", "Write the whole gain in use as such a picture, to paint on",
               [&](auto text) { arguments.saved_mask = text; }},
          }};
}

}  // namespace bandwright::cli
