// Sorts the lines of a coefficient file into comments, titles, REW's header and rows of taps.
#include "files/coefficient_text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "core/fail.h"
#include "files/coefficient_rows.h"
#include "files/text.h"

namespace bandwright::internal {
namespace {

constexpr auto kNowhere = std::string_view::npos;

/// What a spreadsheet saves in the place of a value. They begin like comments.
constexpr std::array<std::string_view, 6> kCellErrors = {"#N/A",  "#DIV/0!", "#VALUE!",
                                                         "#NUM!", "#REF!",   "#NAME?"};

constexpr std::array<std::string_view, 6> kMissingValues = {"n/a", "na", "null", "none", "-", "?"};

/// Labels of REW's header lines, whose numbers are not taps.
constexpr std::array<std::string_view, 6> kRewLabels = {"peak value",      "peak index", "response length",
                                                        "sample interval", "start time", "data offset"};

/// Where the comment on a trimmed line begins, or its end.
std::size_t find_comment(std::string_view line) {
  if (line.starts_with('*') || line.starts_with(';') || line.starts_with('%')) return 0;
  std::size_t start = std::min({line.find('#'), line.find("//"), line.size()});
  // Windows prints NaN as 1.#QNAN.
  if (start > 0 && start < line.size() && line[start - 1] == '.') return line.size();
  // A semicolon separates values, unless it stands apart with a word after it.
  if (const auto semicolon = line.find(" ;"); semicolon < start) {
    std::string_view rest = line.substr(semicolon);
    const std::string_view next = take_field(rest);
    if (!next.empty() && is_letter(next[0]) && !parse_number(next)) start = semicolon;
  }
  return start;
}

bool is_word(std::string_view field) {
  const auto is_alphabetic = [](char character) { return is_letter(character) || (character & 0x80) != 0; };
  return std::ranges::count_if(field, is_alphabetic) >= 2 && !parse_number(field);
}

/// The fields of a line, split at every comma too.
std::vector<std::string_view> cells_of(std::string_view text) {
  std::vector<std::string_view> cells;
  for (auto field = take_field(text); !field.empty(); field = take_field(text)) {
    while (!field.empty()) cells.push_back(take_until(field, ','));
  }
  return cells;
}

/// Such as "0.5x", "-O.5", "n/a", or digits in another script; but not "2-way".
bool is_spoilt_number(std::string_view cell) {
  if (std::ranges::count(kMissingValues, lower_case(cell)) > 0) return true;
  if (is_letter(cell.front())) return false;
  if (contains(cell, "\uFF0E")) return true;  // A full-width point.
  return std::ranges::any_of(cell, is_digit) && (contains(cell, ".") || !is_word(cell));
}

/// Errs towards false: a title taken for taps gets a message, but taps taken for a title would be lost.
/// `text` has at least one field.
bool is_title(std::string_view text) {
  const auto cells = cells_of(text);
  if (const auto number = parse_number(cells[0])) {
    // As in "4096 taps".
    return *number > 1 && std::isfinite(*number) && cells.size() > 1 && is_word(cells[1]);
  }
  if (is_spoilt_number(cells[0])) return false;
  // A label with taps after it, as in "taps: 1 2 1" or "first 0.5".
  if (cells.size() < 2 || !parse_number(cells.back())) return true;
  return cells.size() == 2 ? !contains(cells.back(), ".") : !parse_number(cells[cells.size() - 2]);
}

/// Whether a trimmed line is what a spreadsheet saves for an empty row, such as `""` or `,,`.
bool is_empty_row(std::string_view line) {
  if (!line.starts_with(';')) line = trim(line.substr(0, std::min(line.find('#'), line.find("//"))));
  // A lone quote opens a cell that holds a comment.
  return !line.empty() && line != "\"" && line.find_first_not_of(" \t,;|\"'") == kNowhere;
}

/// The pieces of `text` between any of `separators` that are not blank.
std::size_t count_names(std::string_view text, std::string_view separators) {
  std::size_t names = 0;
  while (!text.empty()) {
    if (!trim(take_until_any(text, separators)).empty()) ++names;
  }
  return names;
}

class LineSorter {
 public:
  explicit LineSorter(std::string_view name) : name_(name) {}

  void add(Index number, std::string_view whole_line) {
    if (!gap_ && !contains(whole_line, ",") && parse_number(whole_line)) {
      rows_.push_back({.line = number, .text = whole_line, .is_bare = true});
      return;
    }
    if (const Row empty{.line = number, .text = trim(whole_line)}; is_empty_row(empty.text)) {
      // Among comments that begin with a semicolon, a bare one is a comment too.
      if (!gap_ && !(has_semicolon_comments_ && empty.text.starts_with(';'))) gap_ = empty;
      return;
    }
    const std::string_view line = trim(whole_line, " \t\"");
    if (line.starts_with(';')) {
      has_semicolon_comments_ = true;
      if (gap_ && gap_->text.starts_with(';')) gap_.reset();
    }
    if (std::ranges::any_of(kCellErrors, [&](std::string_view error) { return line.starts_with(error); })) {
      fail_at_line(name_, number, line, "is a spreadsheet's error, not a number; correct that cell");
    }
    const std::size_t comment = find_comment(line);
    Row row{.line = number, .text = trim(line.substr(0, comment))};
    if (comment < line.size() && rows_.empty() && take_rew_header(row, lower_case(line.substr(comment)))) {
      gap_.reset();
      return;
    }
    if (std::string_view rest = row.text; take_field(rest).empty()) return;
    if (!strip_assignment(row) && rows_.empty() && is_title(row.text)) {
      // A rule under a header is not the header.
      if (row.text.find_first_not_of("-=_+|:,; \t") != kNowhere) title_ = row;
      gap_.reset();
      return;
    }
    if (sets_off_title(row)) gap_.reset();
    if (gap_) {
      fail_at_line(name_, gap_->line, gap_->text,
                   "is an empty cell with taps after it; write 0 there, or remove the line");
    }
    rows_.push_back(row);
  }

  [[nodiscard]] Coefficients finish() const {
    Table table = parse_rows(name_, rows_);
    const Fir& taps = table.values;
    if (taps.empty()) {
      fail(ErrorCode::invalid_data, "{}: has no taps; a text filter is a list of numbers, such as one a line",
           name_);
    }
    if (length_ && *length_ != static_cast<double>(taps.size())) {
      fail(ErrorCode::invalid_data,
           "{}: has {} taps, but its header gives a response length of {}; export it again", name_,
           taps.size(), *length_);
    }
    if (title_names_columns(table)) {
      fail_at_line(
          name_, title_.line, title_.text,
          fmt::format("heads {} columns, but text holds one filter; save each column by itself or use a "
                      "WAV file, or begin this line with # if it is a title",
                      table.columns));
    }
    Coefficients result{.rate = rate_};
    if (table.is_regular && table.columns > 1 && taps.size() > table.columns) {
      result.warnings.push_back(
          fmt::format("{}: read {} rows of {} as {} taps; if each column is a filter, save it by itself",
                      name_, taps.size() / table.columns, table.columns, taps.size()));
    }
    result.channels.push_back(std::move(table.values));
    return result;
  }

 private:
  /// Whether the empty row lies between a title and rows of several taps, where it is no missing tap.
  [[nodiscard]] bool sets_off_title(const Row& next) const {
    constexpr std::size_t kSeveral = 3;  // A decimal comma makes two cells of one.
    return gap_ && rows_.empty() && title_.line > 0 && cells_of(next.text).size() >= kSeveral;
  }

  /// Returns whether the line belongs to the header. `comment` is in lower case.
  bool take_rew_header(const Row& row, std::string_view comment) {
    if (contains(comment, "impulse response data saved by rew")) in_rew_header_ = true;
    if (contains(comment, "data start")) in_rew_header_ = false;
    const std::string_view label = trim(comment, "/ \t");
    const auto is_label = [&](std::string_view known) { return label.starts_with(known); };
    // A header may have lost its first line; a lone "// peak value" may be a remark on a tap.
    const bool is_known =
        std::ranges::any_of(kRewLabels, is_label) && (!is_label("peak value") || contains(label, "before"));
    if (!comment.starts_with("//") || row.text.empty() || !(in_rew_header_ || is_known)) return false;

    const auto value = parse_number(trim(row.text, " \t,;\""));
    if (is_label("sample interval")) {
      rate_ = value && *value > 0 ? std::round(1 / *value) : 0;
      if (*rate_ < 1 || *rate_ > std::numeric_limits<int>::max()) {
        fail_at_line(name_, row.line, row.text,
                     "is not a sample interval in seconds; export the filter again");
      }
    }
    if (is_label("response length")) length_ = value;
    return true;
  }

  /// Leaves only the values of miniDSP's `b0 = 1,` or of a program's `h = [1, 2`, and returns whether it did.
  bool strip_assignment(Row& row) {
    const auto equals = row.text.find('=');
    if (equals == kNowhere) return false;
    const std::string target = lower_case(trim(row.text.substr(0, equals)));
    const std::string_view values = trim(row.text.substr(equals + 1));
    if (rows_.empty() && (values.starts_with('[') || values.starts_with('{'))) {
      row.text = values;
      return true;
    }
    if (target.size() < 2 || !std::all_of(target.begin() + 1, target.end(), is_digit)) return false;
    if (target[0] == 'a') {
      fail_at_line(name_, row.line, row.text,
                   "belongs to a biquad, not a FIR filter; export the impulse response");
    }
    if (target[0] != 'b') return false;
    if (target != fmt::format("b{}", rows_.size())) {
      fail_at_line(name_, row.line, row.text,
                   fmt::format("is out of order: b{} should come next", rows_.size()));
    }
    row.text = values;
    row.is_one_value = true;
    return true;
  }

  [[nodiscard]] bool title_names_columns(const Table& table) const {
    if (table.columns < 2) return false;
    // These names may have spaces in them, and their columns may differ in length.
    if (count_names(title_.text, ",;|\t\"") == table.columns) return true;
    if (!table.is_regular) return false;
    const bool has_spaces = rows_.front().text.find_first_of(" \t") != kNowhere;
    return (has_spaces && count_names(title_.text, " \t") == table.columns) ||
           (table.columns == 2 && title_names_channels());
  }

  [[nodiscard]] bool title_names_channels() const {
    std::string title = lower_case(title_.text);
    std::erase_if(title, [](char character) { return !is_letter(character); });
    return title == "lr" || (contains(title, "left") && contains(title, "right"));
  }

  std::string_view name_;
  std::vector<Row> rows_;
  Row title_;               ///< The last one.
  std::optional<Row> gap_;  ///< The first empty row since the titles. Skipping it would move any later taps.
  bool has_semicolon_comments_ = false;
  bool in_rew_header_ = false;
  std::optional<double> rate_;
  std::optional<double> length_;
};

}  // namespace

Coefficients parse_coefficient_text(std::string_view name, std::string_view text) {
  LineSorter sorter(name);
  for (Index number = 1; !text.empty(); ++number) sorter.add(number, take_until(text, '\n'));
  return sorter.finish();
}

}  // namespace bandwright::internal
