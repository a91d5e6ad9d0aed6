#include "files/image/pnm_scanner.h"

#include <fmt/format.h>

#include <algorithm>

#include "files/input_faults.h"
#include "files/text.h"

namespace bandwright::internal {
namespace {

constexpr Index kWindowBytes = 4096;
constexpr std::size_t kLongestWord = 64;

constexpr bool is_space(int character) {
  return character == ' ' || (character >= '\t' && character <= '\r');
}

constexpr bool ends_word(int character) {
  return is_space(character) || character == '#' || character == PnmScanner::kEnd;
}

/// So that binary data in a message is valid text.
std::string quoted(std::string word) {
  std::ranges::replace_if(word, [](unsigned char byte) { return byte < ' ' || byte > '~'; }, '?');
  return fmt::format("\"{}\"", word.substr(0, 24));
}

}  // namespace

char pnm_kind(std::string_view start) {
  if (start.starts_with(kByteOrderMark)) start.remove_prefix(kByteOrderMark.size());
  return start.size() >= 2 && start[0] == 'P' && (start.size() == 2 || ends_word(start[2])) ? start[1] : '\0';
}

char PnmScanner::mark() {
  has_crlf_ = false;
  return pnm_kind(word("its mark"));
}

int PnmScanner::skip_space() {
  for (int previous = 0;;) {
    const int next = peek();
    if (next == '#') {
      skip_comment();
    } else if (is_space(next)) {
      has_crlf_ |= previous == '\r' && next == '\n';
      ++used_;
    } else {
      return next;
    }
    previous = next;
  }
}

std::string PnmScanner::word(std::string_view what) {
  require_more(what);
  std::string text;
  for (; !ends_word(peek()) && text.size() < kLongestWord; ++used_) text += window_[used_];
  return text;
}

Index PnmScanner::number(std::string_view what, Index least, Index most) {
  const std::string text = word(what);
  Index value = 0;
  for (const char digit : text) {
    value = is_digit(digit) && value <= most ? value * 10 + (digit - '0') : most + 1;
  }
  if (value >= least && value <= most && text.size() < kLongestWord) return value;
  fail_damaged(file_,
               fmt::format("{} is {}, not a whole number from {} to {}", what, quoted(text), least, most));
}

bool PnmScanner::bit(std::string_view what) {
  require_more(what);
  const char digit = window_[used_++];
  if (digit != '0' && digit != '1')
    fail_damaged(file_, fmt::format("{} is {}, not 0 or 1", what, quoted({digit})));
  return digit == '1';
}

void PnmScanner::end_header() {
  if (peek() == '#') skip_comment();
  const int last = peek();
  if (last == kEnd) fail_truncated(file_, "it ends inside its header");
  ++used_;
  // By the standard this line feed is a pixel, but not where the other lines end in the same way.
  if (last == '\r' && has_crlf_ && peek() == '\n') ++used_;
  release();
}

bool PnmScanner::refill() {
  release();
  window_ = file_.peek(kWindowBytes);
  return !window_.empty();
}

void PnmScanner::release() {
  file_.skip(static_cast<Index>(used_));
  window_ = {};
  used_ = 0;
}

void PnmScanner::skip_comment() {
  while (peek() != '\n' && peek() != '\r' && peek() != kEnd) ++used_;
}

void PnmScanner::require_more(std::string_view what) {
  if (skip_space() == kEnd) fail_truncated(file_, fmt::format("it ends where {} should be", what));
}

}  // namespace bandwright::internal
