// Text from users' files. Nothing here depends on the locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/integers.h"

namespace bandwright::internal {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr bool is_digit(char character) { return character >= '0' && character <= '9'; }

constexpr bool is_letter(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// One or more, and nothing else.
bool is_digits(std::string_view text);

/// Removes what precedes the first separator, and that too. Returns the former: all of `text` if it has none.
std::string_view take_until(std::string_view& text, char separator);
std::string_view take_until_any(std::string_view& text, std::string_view separators);

/// Without any of `characters` at either end.
std::string_view trim(std::string_view text, std::string_view characters = " \t");

/// Without a byte-order mark, and without white space at either end.
std::string_view content_of(std::string_view text);

/// A finite number, with a point or a comma, and nothing else but white space.
std::optional<double> parse_decimal(std::string_view text);
/// The same, if it is whole and not negative.
std::optional<Index> parse_count(std::string_view text);

std::string lower_case(std::string_view text);

void replace_all(std::string& text, std::string_view from, std::string_view to);

struct Character {
  char32_t code = 0;
  std::size_t bytes = 0;
};

/// Nothing unless `text` begins with valid UTF-8.
std::optional<Character> first_character(std::string_view text);

/// Keeps what is UTF-8. Other bytes were most likely written by Windows, so they are read as Windows-1252.
std::string as_utf8(std::string_view text);

/// With `?` for each control character, for quoting a file's contents in a message, which a NUL would cut
/// short. The message as a whole is still to be escaped by whoever shows it.
std::string printable(std::string_view text);

/// A file's contents with `\n` between lines and no byte-order mark; UTF-16 becomes UTF-8.
/// Nothing if they are binary data.
std::optional<std::string> decode_text(std::string bytes);

}  // namespace bandwright::internal
