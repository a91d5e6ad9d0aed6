#include "files/text.h"

#include <iconv.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <memory>
#include <utility>

#include "core/fail.h"

namespace bandwright::internal {
namespace {

using Replacement = std::pair<std::string_view, std::string_view>;

constexpr std::array<Replacement, 6> kPlainForms = {{
    {"\r\n", "\n"},
    {"\r", "\n"},
    {kByteOrderMark, ""},   // Joining files also leaves one in the middle.
    {"\x1A", ""},           // The end-of-file mark of DOS.
    {"\xC2\xA0", " "},      // A no-break space.
    {"\xE2\x88\x92", "-"},  // A typographic minus.
}};

bool is_control(char character) { return static_cast<unsigned char>(character) < ' ' || character == '\x7F'; }

std::optional<std::string> utf16_to_utf8(std::string& bytes) {
  iconv_t opened = iconv_open("UTF-8", "UTF-16");
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    fail(ErrorCode::unsupported, "this system cannot convert UTF-16 text; save the file as UTF-8");
  }
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string text(bytes.size() / 2 * 3, '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  iconv(converter.get(), &from, &unread, &to, &room);
  if (unread > 0) return std::nullopt;
  text.resize(text.size() - room);
  return text;
}

/// For a byte from 0x80 on. From 0xA0 on, it is the character's code.
std::string from_windows_1252(unsigned char byte) {
  constexpr std::array<std::string_view, 32> kPunctuation = {
      "€", "?", "‚", "ƒ", "„", "…", "†", "‡", "ˆ", "‰", "Š", "‹", "Œ", "?", "Ž", "?",
      "?", "‘", "’", "“", "”", "•", "–", "—", "˜", "™", "š", "›", "œ", "?", "ž", "Ÿ"};
  if (byte < 0xA0) return std::string(kPunctuation.at(byte - 0x80));
  return {static_cast<char>(0xC0 | byte >> 6), static_cast<char>(0x80 | (byte & 0x3F))};
}

std::string_view take_before(std::string_view& text, std::size_t separator) {
  const std::string_view piece = text.substr(0, separator);
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return piece;
}

}  // namespace

bool is_digits(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

std::string_view take_until(std::string_view& text, char separator) {
  return take_before(text, text.find(separator));
}

std::string_view take_until_any(std::string_view& text, std::string_view separators) {
  return take_before(text, text.find_first_of(separators));
}

std::string_view trim(std::string_view text, std::string_view characters) {
  const auto first = text.find_first_not_of(characters);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(characters) + 1 - first);
}

std::string_view content_of(std::string_view text) {
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  return trim(text, " \t\r\n");
}

std::optional<double> parse_decimal(std::string_view text) {
  text = content_of(text);
  std::string digits(text.substr(text.starts_with('+') ? 1 : 0));
  std::ranges::replace(digits, ',', '.');
  const char* end = digits.data() + digits.size();
  double value = 0;
  const auto [stop, error] = std::from_chars(digits.data(), end, value);
  return error == std::errc() && stop == end && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<Index> parse_count(std::string_view text) {
  // A comma in a count may separate thousands.
  const std::optional<double> value = contains(text, ",") ? std::nullopt : parse_decimal(text);
  if (!value || *value < 0 || *value > 0x1p53 || *value != std::floor(*value)) return std::nullopt;
  return static_cast<Index>(*value);
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& character : result) {
    if (character >= 'A' && character <= 'Z') character = static_cast<char>(character - 'A' + 'a');
  }
  return result;
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  if (!contains(text, from)) return;
  std::string result;
  result.reserve(text.size());
  std::size_t done = 0;
  for (auto found = text.find(from); found != std::string::npos; found = text.find(from, done)) {
    result.append(text, done, found - done).append(to);
    done = found + from.size();
  }
  result.append(text, done);
  text = std::move(result);
}

std::optional<Character> first_character(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const auto lead = static_cast<unsigned char>(text.front());
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes == 0) return Character{lead, 1};
  if (bytes == 1 || bytes > 4 || bytes > text.size()) return std::nullopt;

  char32_t code = lead & (0x7FU >> bytes);
  for (const char byte : text.substr(1, bytes - 1)) {
    if ((byte & 0xC0) != 0x80) return std::nullopt;
    code = code << 6 | (byte & 0x3F);
  }
  // UTF-8 allows only the shortest encoding of a character.
  constexpr std::array<char32_t, 5> kSmallestOfLength = {0, 0, 0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < kSmallestOfLength.at(bytes) || is_surrogate || code > 0x10FFFF) return std::nullopt;
  return Character{code, bytes};
}

std::string as_utf8(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::optional<Character> character = first_character(text);
    if (character) {
      result += text.substr(0, character->bytes);
    } else {
      result += from_windows_1252(static_cast<unsigned char>(text.front()));
    }
    text.remove_prefix(character ? character->bytes : 1);
  }
  return result;
}

std::string printable(std::string_view text) {
  std::string result(text);
  std::ranges::replace_if(result, is_control, '?');
  return result;
}

std::optional<std::string> decode_text(std::string bytes) {
  const bool is_utf16 = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  std::optional<std::string> text = is_utf16 ? utf16_to_utf8(bytes) : std::move(bytes);
  if (!text) return std::nullopt;
  for (const auto& [from, to] : kPlainForms) replace_all(*text, from, to);
  const auto is_binary = [](char byte) { return is_control(byte) && byte != '\n' && byte != '\t'; };
  if (std::ranges::any_of(*text, is_binary)) return std::nullopt;
  return text;
}

}  // namespace bandwright::internal
