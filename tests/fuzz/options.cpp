// The values of the command's options.
#include <cmath>
#include <functional>
#include <vector>

#include "bandwright/error.h"
#include "cut_options.h"
#include "fuzzing.h"
#include "image/image_values.h"
#include "values.h"

namespace bandwright::internal {

namespace {

using namespace cli;

void try_rejoining(std::string_view text) {
  std::vector<std::string> words(1);
  for (const char character : text) {
    if (character == ' ') {
      words.emplace_back();
    } else {
      words.back() += character;
    }
  }
  std::vector<const char*> pointers;
  pointers.reserve(words.size());
  for (const std::string& word : words) pointers.push_back(word.c_str());
  const std::vector<Option> options = {{.name = "--split", .value_name = "F,..."},
                                       {.name = "--normalize", .use = Option::Use::attached}};
  rejoined_option({{.name = "crossover", .groups = {{.options = options}}}}, pointers);
}

}  // namespace

void fuzz(std::string_view bytes) {
  using Parser = std::function<double(std::string_view)>;
  static const std::vector<Parser> parsers = {
      parse_amount,
      parse_fraction,
      parse_decibels,
      parse_frequency,
      [](auto text) { return static_cast<double>(cli::parse_count(text, kLongestTransform)); },
      [](auto text) { return parse_integer(text, -64, 63); },
      [](auto text) { return parse_delay(text).amount; },
      [](auto text) { return bytes_of(parse_format(text)); },
      [](auto text) { return parse_cutoff(text).frequency; },
      [](auto text) { return parse_band(text).at(1).frequency; },
      [](auto text) { return parse_length(text).amount; },
      [](auto text) { return parse_notch(text).radius; },
      [](auto text) { return parse_list(text, parse_frequency).at(0); },
      [](auto text) { return parse_quantity(text).value_or(Quantity{}).number; },
  };
  for (const Parser& parse : parsers) {
    try {
      expect(std::isfinite(parse(bytes)), "a value is finite");
    } catch (const Error& error) {
      expect(error.code() == ErrorCode::invalid_argument, "a bad value is called one");
    }
  }
  try_rejoining(bytes);
}

}  // namespace bandwright::internal
