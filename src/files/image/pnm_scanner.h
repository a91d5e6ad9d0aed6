// The text of PNM and PFM files: words between white space and comments.
#pragma once

#include <string>
#include <string_view>

#include "files/input_file.h"

namespace bandwright::internal {

/// The character after the P of a mark that `start` begins with, or 0 if there is none.
char pnm_kind(std::string_view start);

class PnmScanner {
 public:
  static constexpr int kEnd = -1;

  explicit PnmScanner(InputFile& file) : file_(file) {}

  /// Reads a mark and returns its `pnm_kind`.
  char mark();
  /// Passes white space and comments, and returns the character after them, which stays unread, or `kEnd`.
  int skip_space();
  /// In these four, `what` names the value for messages, such as "its width".
  std::string word(std::string_view what);
  Index number(std::string_view what, Index least, Index most);
  Index side(std::string_view what) { return number(what, 1, 1'000'000'000'000); }
  /// A PBM needs no space between its digits.
  bool bit(std::string_view what);
  /// Passes the one white space that ends a header, and leaves the file at the first byte of the pixels.
  void end_header();

 private:
  int peek() {
    return used_ < window_.size() || refill() ? static_cast<unsigned char>(window_[used_]) : kEnd;
  }
  bool refill();
  /// Makes the file's position ours.
  void release();
  void skip_comment();
  void require_more(std::string_view what);

  InputFile& file_;
  std::string_view window_;  ///< Peeked from the file.
  std::size_t used_ = 0;
  bool has_crlf_ = false;  ///< Since the mark.
};

}  // namespace bandwright::internal
