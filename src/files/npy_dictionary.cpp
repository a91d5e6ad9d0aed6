#include "files/npy_dictionary.h"

#include <charconv>
#include <optional>
#include <utility>
#include <vector>

#include "core/fail.h"
#include "files/input_faults.h"
#include "files/text.h"

namespace bandwright::internal {
namespace {

/// NumPy's letter for each NumberType::Kind, in order.
constexpr std::string_view kKindLetters = "biufc";
constexpr std::size_t kMostAxes = 64;  // As in NumPy.
constexpr std::size_t kLongestQuotation = 24;

class DictionaryParser {
 public:
  DictionaryParser(const InputFile& file, std::string_view text) : file_(file), rest_(text) {}

  NpyHeader parse() {
    std::optional<NumberType> type;
    std::optional<bool> fortran_order;
    std::optional<std::vector<Index>> shape;
    list("{", "}", [&] {
      const std::string_view key = quoted();
      expect(":");
      if (key == "descr") {
        type = number_type();
      } else if (key == "fortran_order") {
        fortran_order = boolean();
      } else if (key == "shape") {
        shape = lengths();
      } else {
        fail_damaged(file_, fmt::format("its header has the unknown key '{}'", excerpt(key)));
      }
    });
    skip_spaces();
    if (!rest_.empty()) fail_for_lack_of("nothing more");
    if (!type || !fortran_order || !shape) {
      fail_damaged(file_, fmt::format("its header lacks '{}'", !type    ? "descr"
                                                               : !shape ? "shape"
                                                                        : "fortran_order"));
    }
    return {.type = *type, .shape = std::move(*shape), .fortran_order = *fortran_order};
  }

 private:
  static std::string excerpt(std::string_view text) {
    return printable(trim(text.substr(0, kLongestQuotation), " \n"));
  }

  [[noreturn]] void fail_for_lack_of(std::string_view wanted) const {
    fail_damaged(file_, fmt::format("its header should have {} at \"{}\"", wanted, excerpt(rest_)));
  }

  [[noreturn]] void refuse(std::string_view contents, std::string_view remedy) const {
    fail(ErrorCode::unsupported, "{}: holds {}, not plain numbers; {}", file_.name(), contents, remedy);
  }

  void skip_spaces() { rest_ = trim(rest_, " \t\r\n"); }

  bool accept(std::string_view word) {
    skip_spaces();
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  void expect(std::string_view word) {
    if (!accept(word)) fail_for_lack_of(fmt::format("'{}'", word));
  }

  /// Items between commas, of which one may also follow the last.
  template <class Item>
  void list(std::string_view opening, std::string_view closing, Item item) {
    expect(opening);
    while (!accept(closing)) {
      item();
      if (accept(",")) continue;
      expect(closing);
      return;
    }
  }

  std::string_view quoted() {
    accept("u");
    const bool opens = rest_.starts_with('\'') || rest_.starts_with('"');
    const std::size_t end = opens ? rest_.find(rest_.front(), 1) : std::string_view::npos;
    if (end == std::string_view::npos) fail_for_lack_of("a string");
    return std::exchange(rest_, rest_.substr(end + 1)).substr(1, end - 1);
  }

  bool boolean() {
    if (accept("True")) return true;
    if (!accept("False")) fail_for_lack_of("True or False");
    return false;
  }

  std::vector<Index> lengths() {
    std::vector<Index> shape;
    list("(", ")", [&] {
      Index length = 0;
      const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), length);
      if (error != std::errc{} || length < 0) fail_for_lack_of("a length");
      if (shape.size() == kMostAxes) fail_damaged(file_, fmt::format("it claims over {} axes", kMostAxes));
      rest_.remove_prefix(end - rest_.data());
      accept("L");
      shape.push_back(length);
    });
    return shape;
  }

  void refuse_other_contents(char letter) const {
    switch (letter) {
      case 'O': refuse("Python objects", "save array.astype(float) instead");
      case 'S':
      case 'U': refuse("strings", "save array.astype(float) instead");
      case 'M': refuse("dates", "save array.astype('int64') instead");
      case 'm': refuse("time spans", "save array.astype('int64') instead");
      case 'V': refuse("raw bytes or a type from outside NumPy", "save it as one of NumPy's numeric types");
      default: break;
    }
  }

  /// A byte order, a letter and a count of bytes, such as '<f4'.
  NumberType number_type() {
    if (accept("[") || accept("(")) refuse("a structured array", "save one of its fields instead");
    const std::string_view whole = quoted();
    std::string_view code = whole;
    if (code.find_first_of("<>|=") == 0) code.remove_prefix(1);
    if (code.empty()) fail_damaged(file_, "its header names no type");
    refuse_other_contents(code.front());

    const std::size_t kind = kKindLetters.find(code.front());
    std::uint8_t bytes = 0;
    const auto [end, error] = std::from_chars(code.data() + 1, code.data() + code.size(), bytes);
    if (kind != std::string_view::npos && error == std::errc{} && end == code.data() + code.size()) {
      const NumberType type{static_cast<NumberType::Kind>(kind), bytes, bytes > 1 && whole.starts_with('>')};
      if (is_convertible(type)) return type;
    }
    fail(ErrorCode::unsupported, "{}: its type '{}' cannot be read; save the array as float64 or complex128",
         file_.name(), excerpt(whole));
  }

  const InputFile& file_;
  std::string_view rest_;
};

}  // namespace

NpyHeader parse_npy_dictionary(const InputFile& file, std::string_view text) {
  return DictionaryParser(file, text).parse();
}

std::string npy_dictionary_text(const NpyHeader& header) {
  const NumberType& type = header.type;
  const char order = type.bytes == 1 ? '|' : type.big_endian ? '>' : '<';
  return fmt::format("{{'descr': '{}{}{}', 'fortran_order': {}, 'shape': {}, }}", order,
                     kKindLetters.at(static_cast<std::size_t>(type.kind)), type.bytes,
                     header.fortran_order ? "True" : "False", shape_text(header.shape));
}

}  // namespace bandwright::internal
