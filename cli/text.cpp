#include "text.h"

#include <fmt/format.h>

#include <algorithm>

#include "files/text.h"

namespace bandwright::cli {
namespace {

bool is_harmless(char32_t code) {
  const auto within = [code](char32_t first, char32_t last) { return first <= code && code <= last; };
  const bool control = code < 0x20 || within(0x7f, 0x9f);
  const bool breaks_or_reverses_the_line = within(0x2028, 0x202e) || within(0x2066, 0x2069);
  const bool not_a_character = within(0xfffe, 0xffff);
  return !control && !breaks_or_reverses_the_line && !not_a_character;
}

/// The bytes of the harmless character that begins `text`, or 0 if none does.
std::size_t harmless_length(std::string_view text) {
  const std::optional<internal::Character> character = internal::first_character(text);
  return character && is_harmless(character->code) ? character->bytes : 0;
}

}  // namespace

std::string harmless(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = harmless_length(text);
    if (length == 0) result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    result += text.substr(0, length);
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return result;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string clock_time(internal::Index frames, int rate) {
  const internal::Index seconds = frames / rate;
  if (seconds < 3600) return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
  return fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::string summary_lines(std::string_view output, double milliseconds, std::string_view device) {
  return fmt::format("{}\nTook {:.2f} s on {}\n", harmless(output), milliseconds / 1000, device);
}

std::string labelled_lines(const std::vector<LabelledLine>& lines) {
  std::size_t width = 0;
  for (const LabelledLine& line : lines) width = std::max(width, line.label.size());
  std::string text;
  for (const auto& [label, value] : lines) text += fmt::format("{:{}}  {}\n", label, width, harmless(value));
  return text;
}

}  // namespace bandwright::cli
