#include "cut_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "files/text.h"
#include "values.h"

namespace bandwright::cli {
namespace {

std::optional<std::string> rejoined(const Option& option, std::span<const char* const> words) {
  const std::string_view first = words.front();
  std::vector<std::string_view> values;
  if (first.starts_with(option.name + "=")) {
    values.push_back(internal::trim(first.substr(option.name.size() + 1), ","));
  } else if (first != option.name) {
    return std::nullopt;
  }
  for (const std::string_view word : words.subspan(1)) {
    if (!looks_like_value(word)) break;
    if (const auto value = internal::trim(word, ","); !value.empty()) values.push_back(value);
  }
  if (option.use == Option::Use::attached && first == option.name && !values.empty())
    return fmt::format("{}={}", option.name, values.front());
  if (internal::contains(option.value_name, ",") && values.size() > 1)
    return fmt::format("{} {}, with commas between the values", option.name, fmt::join(values, ","));
  return std::nullopt;
}

}  // namespace

bool looks_like_value(std::string_view word) {
  constexpr std::array<std::string_view, 9> kUnits = {"", "db", "dbfs", "hz", "k", "khz", "ms", "mm", "px"};
  word = internal::trim(word, ",");
  const std::optional<Quantity> quantity = parse_quantity(word.substr(0, word.find(',')));
  return word.empty() || (quantity && std::ranges::count(kUnits, quantity->unit) > 0);
}

std::optional<std::string> rejoined_option(const std::vector<Command>& commands,
                                           std::span<const char* const> words) {
  if (words.empty()) return std::nullopt;
  const auto command = std::ranges::find(commands, words.front(), &Command::name);
  if (command == commands.end()) return std::nullopt;
  for (; !words.empty(); words = words.subspan(1)) {
    for (const OptionGroup& group : command->groups) {
      for (const Option& option : group.options) {
        if (auto spelling = rejoined(option, words)) return spelling;
      }
    }
  }
  return std::nullopt;
}

}  // namespace bandwright::cli
