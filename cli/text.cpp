#include "text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

namespace bandwright::cli {
namespace {

bool is_printable(char32_t code) {
  const auto within = [code](char32_t first, char32_t last) { return first <= code && code <= last; };
  const bool control = code < 0x20 || within(0x7f, 0x9f);
  const bool breaks_or_reverses_the_line = within(0x2028, 0x202e) || within(0x2066, 0x2069);
  const bool not_a_character = within(0xd800, 0xdfff) || within(0xfffe, 0xffff) || code > 0x10ffff;
  return !control && !breaks_or_reverses_the_line && !not_a_character;
}

/// The bytes of the printable character that begins `text`, or 0 if none does.
std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return is_printable(lead) ? 1 : 0;
  if (length == 1 || length > 4 || length > text.size()) return 0;

  char32_t code = lead & (0x7fU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return 0;
    code = code << 6 | (byte & 0x3f);
  }
  // UTF-8 allows only the shortest encoding of a character.
  constexpr std::array<char32_t, 5> kSmallestOfLength = {0, 0, 0x80, 0x800, 0x10000};
  return code >= kSmallestOfLength.at(length) && is_printable(code) ? length : 0;
}

}  // namespace

std::string harmless(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    if (length == 0) result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    result += text.substr(0, length);
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return result;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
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
