// The values of options. Numbers have a decimal point in every locale, and are finite.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/sample_format.h"

namespace bandwright::cli {

/// Beyond any memory, and far from overflowing a count of bytes.
constexpr std::size_t kLongestTransform = std::size_t{1} << 40;

struct Quantity {
  double number = 0;
  std::string unit;  ///< In lower case.
};

/// A number and whatever follows it. Nothing unless `text` begins with a number.
std::optional<Quantity> parse_quantity(std::string_view text);

/// A whole number from 1 to `largest`.
std::size_t parse_count(std::string_view text, std::size_t largest);

int parse_integer(std::string_view text, int smallest, int largest);

/// A number that is not negative.
double parse_amount(std::string_view text);

/// From 0 to 1.
double parse_fraction(std::string_view text);

/// "-3" or "-3dB".
double parse_decibels(std::string_view text);

/// In Hz: "120", "120Hz", "4k" or "4kHz".
double parse_frequency(std::string_view text);

/// A delay is given before the rate is known.
struct Delay {
  double amount = 0;
  double units_a_second = 0;  ///< 0 where the amount is in samples.

  [[nodiscard]] double frames_at(double rate) const {
    return units_a_second == 0 ? amount : amount * rate / units_a_second;
  }
};

/// "12.5" samples, "0.25ms", or "86mm" at 343 m/s.
Delay parse_delay(std::string_view text);

internal::SampleFormat parse_format(std::string_view text);

/// Throws, listing `names`, unless `text` is one of them.
std::size_t index_of_choice(std::string_view text, const std::vector<std::string_view>& names);

template <class Value>
Value parse_choice(std::string_view text, std::initializer_list<std::pair<std::string_view, Value>> choices) {
  std::vector<std::string_view> names;
  for (const auto& choice : choices) names.push_back(choice.first);
  return choices.begin()[index_of_choice(text, names)].second;
}

/// The items between commas, without the spaces around them. None is empty.
std::vector<std::string_view> split_list(std::string_view text);

template <class Parse>
auto parse_list(std::string_view text, Parse parse) {
  std::vector<decltype(parse(text))> values;
  for (const std::string_view item : split_list(text)) values.push_back(parse(item));
  return values;
}

}  // namespace bandwright::cli
