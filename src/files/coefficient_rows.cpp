#include "files/coefficient_rows.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <memory>
#include <string>
#include <utility>

#include "core/fail.h"
#include "files/text.h"

namespace bandwright::internal {
namespace {

constexpr auto kNowhere = std::string_view::npos;

/// What may stand between values, apart from commas.
constexpr std::string_view kSeparators = " \t;|\"'[]{}";

/// What the commas in one field suggest.
enum class Commas : std::uint8_t {
  none,
  separate,          ///< 0.5,0.25 or 1,-2 or 1,2,3
  either,            ///< 1,5
  probably_decimal,  ///< 0,25
  decimal,           ///< -0,5 or 1,05 or 1,5e-3: nobody writes such a pair of integers
  both,              ///< 0,25,0,75
};

Commas judge_pair(std::string_view whole, std::string_view fraction) {
  const std::string_view digits = fraction.substr(0, fraction.find_first_of("eE"));
  if (!is_digits(trim(whole, "+-")) || !is_digits(digits)) return Commas::separate;
  if (whole == "-0" || digits.size() < fraction.size() || (digits.size() > 1 && digits[0] == '0'))
    return Commas::decimal;
  return whole == "0" && digits.size() > 1 ? Commas::probably_decimal : Commas::either;
}

Commas judge_commas(std::string_view field) {
  const auto commas = std::ranges::count(field, ',');
  if (commas == 0) return Commas::none;
  if (contains(field, ".")) return Commas::separate;
  if (commas == 1) {
    const std::string_view whole = take_until(field, ',');
    return judge_pair(whole, field);
  }
  // A list of integers, unless it pairs up as decimals.
  if (contains(field, "-0,")) return Commas::both;
  bool has_decimal = false;
  while (!field.empty()) {
    const std::string_view whole = take_until(field, ',');
    const Commas pair = judge_pair(whole, take_until(field, ','));
    if (pair == Commas::decimal) return Commas::both;
    if (pair == Commas::separate || trim(whole, "+-").size() > 1) return Commas::separate;
    has_decimal |= pair == Commas::probably_decimal;
  }
  return has_decimal ? Commas::both : Commas::separate;
}

/// What all the fields of a file suggest.
struct CommaEvidence {
  std::optional<Row> first_pair;  ///< The first field that could be one number or two.
  bool has_points = false;
  bool has_lists = false;
  bool is_decimal = false;
  bool has_small_fractions = false;
  bool has_large_wholes = false;

  void add(std::string_view name, const Row& row) {
    if (row.is_bare) {
      has_points = has_points || contains(row.text, ".");
      return;
    }
    std::string_view rest = row.text;
    int pairs = 0;
    int fields = 0;
    for (auto field = take_field(rest); !field.empty(); field = take_field(rest), ++fields) {
      const Commas commas = judge_commas(field);
      if (commas == Commas::both) {
        fail_at_line(
            name, row.line, field,
            "is ambiguous: commas seem to be both decimal marks and separators; write one value a line");
      }
      has_points |= contains(field, ".");
      has_lists |= commas == Commas::separate;
      if (commas == Commas::none || commas == Commas::separate) continue;
      ++pairs;
      if (!first_pair) first_pair = Row{.line = row.line, .text = field};
      is_decimal |= commas == Commas::decimal;
      has_small_fractions |= commas == Commas::probably_decimal;
      has_large_wholes |= trim(field, "+-").find(',') > 1;
    }
    // Where something else separates the values, commas do not.
    is_decimal |= pairs > 0 && (fields > 1 || row.is_one_value);
  }
};

bool commas_are_decimal(std::string_view name, std::span<const Row> rows) {
  CommaEvidence evidence;
  for (const Row& row : rows) evidence.add(name, row);
  if (!evidence.first_pair) return false;
  const bool seems_decimal =
      evidence.is_decimal || (evidence.has_small_fractions && !evidence.has_large_wholes);
  if (evidence.has_lists && !seems_decimal) return false;
  if (seems_decimal && !evidence.has_lists && !evidence.has_points) return true;
  fail_at_line(
      name, evidence.first_pair->line, evidence.first_pair->text,
      "is ambiguous: it could be one number or two; use decimal points throughout, or put a space after "
      "each comma that separates");
}

double parse_tap(std::string_view name, Index line, std::string_view text) {
  const auto value = parse_number(text);
  if (!value) fail_at_line(name, line, text, "is not a number; correct it, or begin a comment with #");
  if (!std::isfinite(*value))
    fail_at_line(name, line, text, "is not a finite number; export the filter again");
  return *value;
}

void append_taps(std::string_view name, const Row& row, bool decimal_commas, Fir& values) {
  std::string_view rest = row.text;
  for (auto field = take_field(rest); !field.empty(); field = take_field(rest)) {
    while (!field.empty())
      values.push_back(
          parse_tap(name, row.line, decimal_commas ? std::exchange(field, {}) : take_until(field, ',')));
  }
}

/// Skipping an empty cell would move all the later taps.
void require_no_gap(std::string_view name, const Row& row, bool first_column_is_used) {
  bool has_gap = first_column_is_used && row.text.starts_with(',');
  char previous = 0;
  for (const char character : trim(row.text, " \t,;\"")) {
    if (character == ' ' || character == '"') continue;
    has_gap |= character == previous && (character == ',' || character == ';');
    previous = character;
  }
  if (has_gap) fail_at_line(name, row.line, row.text, "lacks a value; write 0 there, or remove a separator");
}

/// Throws if the rows are a table whose first column is an index, a time or a frequency.
void require_no_axis(std::string_view name, std::span<const Row> rows, const Fir& values,
                     std::size_t columns) {
  bool counts = rows.size() >= 3 && (values[0] == 0 || values[0] == 1);
  bool rises = rows.size() >= 8;
  for (std::size_t i = columns; i < values.size(); i += columns) {
    counts &= values[i] == values[i - columns] + 1;
    rises &= values[i] > values[i - columns];
  }
  if (counts || rises) {
    fail_at_line(
        name, rows[0].line, rows[0].text,
        "begins a table whose first column looks like an index, a time or a frequency; keep only the "
        "taps, one a line");
  }
}

}  // namespace

std::string_view take_field(std::string_view& text) {
  while (!text.empty()) {
    if (const auto field = trim(take_until_any(text, kSeparators), ","); !field.empty()) return field;
  }
  return {};
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  std::string with_point;
  if (const auto comma = text.find(','); comma != kNowhere) {
    with_point = text;
    with_point[comma] = '.';
    text = with_point;
  }
  double value = 0;
  const char* const last = std::to_address(text.end());
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), last, value);
  // C marks a float with an f.
  const std::string_view rest(end, last);
  if (error == std::errc::invalid_argument || (!rest.empty() && rest != "f")) return std::nullopt;
  if (error != std::errc::result_out_of_range) return value;
  const bool is_tiny = contains(lower_case(text), "e-") || trim(text, "-").starts_with("0.0");
  return is_tiny ? 0 : std::numeric_limits<double>::infinity();
}

Table parse_rows(std::string_view name, std::span<const Row> rows) {
  const bool decimal_commas = commas_are_decimal(name, rows);
  // With one row, nothing tells an unused column from a missing tap.
  const bool first_column_is_used =
      (rows.size() == 1 && !rows[0].is_one_value) ||
      std::ranges::any_of(rows, [](const Row& row) { return !row.text.starts_with(','); });
  Table table;
  Fir& values = table.values;
  values.reserve(rows.size());
  for (const Row& row : rows) {
    const std::size_t before = values.size();
    if (row.is_bare) {
      values.push_back(parse_tap(name, row.line, row.text));
    } else {
      require_no_gap(name, row, first_column_is_used);
      append_taps(name, row, decimal_commas, values);
    }
    const std::size_t count = values.size() - before;
    if (row.is_one_value && count != 1) fail_at_line(name, row.line, row.text, "should be one number");
    if (before == 0) table.columns = count;
    table.is_regular &= count == table.columns;
  }
  if (table.is_regular && table.columns > 1) require_no_axis(name, rows, values, table.columns);
  return table;
}

void fail_at_line(std::string_view name, Index line, std::string_view text, std::string_view complaint) {
  constexpr std::size_t kMostShown = 48;
  std::size_t shown = std::min(text.size(), kMostShown);
  while (shown > 0 && shown < text.size() && (text[shown] & 0xC0) == 0x80)
    --shown;  // Not within a UTF-8 character.
  std::string excerpt(text.substr(0, shown));
  std::ranges::replace(excerpt, '\t', ' ');
  fail(ErrorCode::invalid_data, "{}, line {}: \"{}{}\" {}", name, line, printable(excerpt),
       shown < text.size() ? "..." : "", complaint);
}

}  // namespace bandwright::internal
