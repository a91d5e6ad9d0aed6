#include "values.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>

#include "core/fail.h"
#include "files/text.h"

namespace bandwright::cli {
namespace {

using internal::fail;

constexpr auto kInvalid = ErrorCode::invalid_argument;

template <class Integer>
Integer parse_whole_number(std::string_view text, Integer smallest, Integer largest) {
  Integer number = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || rest != text.data() + text.size() || number < smallest || number > largest) {
    fail(kInvalid, "'{}' is not a whole number from {} to {}", text, smallest, largest);
  }
  return number;
}

}  // namespace

std::optional<Quantity> parse_quantity(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Quantity quantity;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), quantity.number);
  if (error != std::errc{} || !std::isfinite(quantity.number)) return std::nullopt;
  quantity.unit = internal::lower_case(internal::trim(text.substr(rest - text.data())));
  return quantity;
}

std::size_t parse_count(std::string_view text, std::size_t largest) {
  return parse_whole_number<std::size_t>(text, 1, largest);
}

int parse_integer(std::string_view text, int smallest, int largest) {
  return parse_whole_number(text, smallest, largest);
}

double parse_amount(std::string_view text) {
  const std::optional<Quantity> amount = parse_quantity(text);
  if (!amount || !amount->unit.empty() || amount->number < 0) {
    fail(kInvalid, "'{}' is not a number of 0 or more; write it like 0.5 or 1e-6", text);
  }
  return amount->number;
}

double parse_fraction(std::string_view text) {
  const std::optional<Quantity> share = parse_quantity(text);
  if (!share || !share->unit.empty() || share->number < 0 || share->number > 1) {
    fail(kInvalid, "'{}' is not a fraction from 0 to 1; write 0.1% as 0.001", text);
  }
  return share->number;
}

double parse_decibels(std::string_view text) {
  // A factor of 1e15 either way leaves room in single precision for the sums of an FFT.
  constexpr double kLargest = 300;
  const std::optional<Quantity> level = parse_quantity(text);
  if (!level || !(level->unit.empty() || level->unit == "db" || level->unit == "dbfs") ||
      std::abs(level->number) > kLargest) {
    fail(kInvalid, "'{}' is not a number of decibels from {} to {}", text, -kLargest, kLargest);
  }
  return level->number;
}

double parse_frequency(std::string_view text) {
  if (const std::optional<Quantity> frequency = parse_quantity(text); frequency && frequency->number > 0) {
    if (frequency->unit.empty() || frequency->unit == "hz") return frequency->number;
    if (frequency->unit == "k" || frequency->unit == "khz") return frequency->number * 1000;
  }
  fail(kInvalid, "'{}' is not a frequency above 0 Hz; write it like 120 or 4k", text);
}

Delay parse_delay(std::string_view text) {
  constexpr double kMillimetresOfSoundASecond = 343000;
  if (const std::optional<Quantity> delay = parse_quantity(text)) {
    if (delay->number < 0) fail(kInvalid, "'{}' is negative; delay the other ways instead", text);
    if (delay->unit.empty()) return {.amount = delay->number};
    if (delay->unit == "ms") return {.amount = delay->number, .units_a_second = 1000};
    if (delay->unit == "mm") return {.amount = delay->number, .units_a_second = kMillimetresOfSoundASecond};
  }
  fail(kInvalid, "'{}' is not a delay; write it like 12.5 (samples), 0.25ms or 86mm", text);
}

internal::SampleFormat parse_format(std::string_view text) {
  if (const auto format = internal::parse_sample_format(text)) return *format;
  fail(kInvalid, "'{}' is not one of s16, s24, s32, f32, f64", text);
}

std::size_t index_of_choice(std::string_view text, const std::vector<std::string_view>& names) {
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) fail(kInvalid, "'{}' is not one of {}", text, fmt::join(names, ", "));
  return found - names.begin();
}

std::vector<std::string_view> split_list(std::string_view text) {
  std::vector<std::string_view> items;
  for (std::size_t first = 0; first <= text.size();) {
    const std::size_t end = std::min(text.find(',', first), text.size());
    items.push_back(internal::trim(text.substr(first, end - first)));
    if (items.back().empty()) fail(kInvalid, "'{}' has an empty item; put one comma between values", text);
    first = end + 1;
  }
  return items;
}

}  // namespace bandwright::cli
