// The numbers on the lines of a coefficient file, once titles and comments are gone.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "bandwright/fir.h"
#include "core/integers.h"

namespace bandwright::internal {

struct Row {
  Index line = 0;  ///< From 1.
  std::string_view text;
  bool is_one_value = false;  ///< Known from the form of the line, so that a comma in it is decimal.
  bool is_bare = false;       ///< One number and nothing else, not even a comma, as in most long filters.
};

/// Removes and returns the first run of characters other than separators, less any commas at its ends.
/// Empty when there are no more.
std::string_view take_field(std::string_view& text);

/// A number with a decimal point or comma. May be NaN or infinite.
std::optional<double> parse_number(std::string_view text);

struct Table {
  Fir values;               ///< In reading order.
  std::size_t columns = 0;  ///< The values in the first row that has any.
  bool is_regular = true;   ///< Whether every row that has values has that many.
};

/// Whether commas are decimal is decided once, from all the rows.
Table parse_rows(std::string_view name, std::span<const Row> rows);

/// Throws a message of the form: name, line 3: "text" complaint.
[[noreturn]] void fail_at_line(std::string_view name, Index line, std::string_view text,
                               std::string_view complaint);

}  // namespace bandwright::internal
