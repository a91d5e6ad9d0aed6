#include "noise_options.h"

#include "core/fail.h"
#include "values.h"

namespace bandwright::cli {
namespace {

using namespace internal;

Notch parse_notch(std::string_view text) {
  const auto refuse = [&] {
    fail(ErrorCode::invalid_argument,
         "'{}' is neither auto nor FX,FY[,RADIUS] in cycles per pixel, such as 0.25,-0.1; spectrum --peaks "
         "lists them",
         text);
  };
  std::vector<double> numbers = parse_list(text, [&](std::string_view item) {
    const Quantity quantity = parse_quantity(item).value_or(Quantity{.unit = "none"});
    if (!quantity.unit.empty()) refuse();
    return quantity.number;
  });
  if (numbers.size() != 2 && numbers.size() != 3 && numbers.size() != 5) refuse();
  numbers.resize(5);
  const Notch notch{numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]};
  check_notch(notch);
  return notch;
}

}  // namespace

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
