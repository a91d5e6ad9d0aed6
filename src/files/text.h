// Text from users' files. Nothing here depends on the locale.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace bandwright::internal {

constexpr bool is_digit(char character) { return character >= '0' && character <= '9'; }

constexpr bool is_letter(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Without any of `characters` at either end.
std::string_view trim(std::string_view text, std::string_view characters = " \t");

std::string lower_case(std::string_view text);

void replace_all(std::string& text, std::string_view from, std::string_view to);

/// With `?` for each control character, so that a message stays one line.
std::string printable(std::string_view text);

/// A file's contents with `\n` between lines and no byte-order mark; UTF-16 becomes UTF-8.
/// Nothing if they are binary data.
std::optional<std::string> decode_text(std::string bytes);

}  // namespace bandwright::internal
