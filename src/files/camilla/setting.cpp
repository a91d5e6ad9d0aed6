#include "files/camilla/setting.h"

#include <cmath>
#include <optional>

#include "core/fail.h"
#include "files/coefficient_rows.h"
#include "files/text.h"

namespace bandwright::internal::camilla {
namespace {

using Kind = YamlNode::Kind;

constexpr double kMostDecibels = 300;

/// As in 1,000 or 12,500, where the comma may be decimal or may mark thousands.
bool has_doubtful_comma(std::string_view text) {
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos) return false;
  const std::string_view before = trim(text.substr(0, comma), "+-");
  const std::string_view after = text.substr(comma + 1);
  return is_digits(before) && before.size() <= 3 && before[0] != '0' && is_digits(after) && after.size() == 3;
}

std::optional<double> number_in(const YamlNode& node) {
  const std::string_view text = trim(node.text);
  const std::optional<double> number = has_doubtful_comma(text) ? std::nullopt : parse_number(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

/// YAML reads [0,5, 0,25] as four numbers. Returns the index of the first half of what looks like one.
std::optional<std::size_t> find_split_number(const std::vector<YamlTree>& items) {
  std::optional<std::size_t> first_pair;
  bool is_spaced_elsewhere = false;
  for (std::size_t index = 0; index + 1 < items.size(); ++index) {
    const YamlNode& left = *items[index];
    const YamlNode& right = *items[index + 1];
    if (left.line != right.line) continue;
    if (right.column != left.column + std::ssize(left.text) + 1) {
      is_spaced_elsewhere = true;
    } else if (is_digits(trim(left.text, "+-")) &&
               is_digits(right.text.substr(0, right.text.find_first_of("eE")))) {
      if (left.text == "-0" || (right.text[0] == '0' && is_digit(right.text.c_str()[1]))) return index;
      first_pair = first_pair.value_or(index);
    }
  }
  return is_spaced_elsewhere ? first_pair : std::nullopt;
}

}  // namespace

std::string excerpt_of(std::string_view text) {
  constexpr std::size_t kMostShown = 48;
  return fmt::format("\"{}{}\"", printable(text.substr(0, kMostShown)),
                     text.size() > kMostShown ? "..." : "");
}

Setting::Setting(std::string file, YamlTree root)
    : file_(std::move(file)), line_(root->line), node_(std::move(root)) {}

std::string Setting::place() const {
  return fmt::format("{}, line {}{}{}", file_, line_, path_.empty() ? "" : ": ", printable(path_));
}

void Setting::refuse(std::string_view complaint, ErrorCode code) const {
  fail(code, "{}: {}", place(), complaint);
}

Setting Setting::entry(std::string_view key, int line, YamlTree value) const {
  Setting child = *this;
  child.path_ += fmt::format("{}{}", path_.empty() ? "" : ".", key);
  child.key_ = key;
  child.line_ = line;
  child.node_ = std::move(value);
  return child;
}

Setting Setting::item(std::size_t index) const {
  Setting child = *this;
  child.path_ += fmt::format("[{}]", index);
  child.node_ = node_->items[index];
  child.line_ = child.node_->line;
  return child;
}

void Setting::require_kind(Kind kind, std::string_view description) const {
  require();
  if (node_->kind == kind) return;
  refuse(fmt::format("must be {}, not {}", description,
                     is_map()    ? "a mapping"
                     : is_list() ? "a list"
                                 : excerpt_of(node_->text)));
}

Setting Setting::operator[](std::string_view key) const {
  Setting found = entry(key, line_, nullptr);
  if (!*this) return found;
  require_kind(Kind::map, "lines of key: value");
  for (const YamlEntry& candidate : node_->entries) {
    if (candidate.key != key) continue;
    Setting next = entry(key, candidate.line, candidate.value);
    if (found.node_) next.refuse(fmt::format("is a duplicate of the key on line {}; keep one", found.line_));
    found = std::move(next);
  }
  return found;
}

std::vector<Setting> Setting::entries() const {
  std::vector<Setting> children;
  if (!*this) return children;
  require_kind(Kind::map, "lines of key: value");
  for (const YamlEntry& child : node_->entries) children.push_back(entry(child.key, child.line, child.value));
  return children;
}

std::vector<Setting> Setting::items() const {
  std::vector<Setting> children;
  if (!*this) return children;
  require_kind(Kind::list, "a list");
  for (std::size_t index = 0; index < node_->items.size(); ++index) children.push_back(item(index));
  return children;
}

void Setting::require() const {
  if (!*this) refuse(node_ ? "has no value; give it one" : "is missing; add it");
}

const std::string& Setting::text() const {
  require_kind(Kind::scalar, "a single value");
  return node_->text;
}

bool Setting::is(std::string_view word) const { return lower_case(trim(text())) == lower_case(word); }

bool Setting::flag() const {
  if (!*this || is("false") || is("no") || is("off")) return false;
  if (is("true") || is("yes") || is("on")) return true;
  refuse(fmt::format("must be true or false, not {}", excerpt_of(text())));
}

double Setting::number() const {
  require_kind(Kind::scalar, "a number");
  if (const std::optional<double> value = number_in(*node_)) return *value;
  if (has_doubtful_comma(trim(text()))) {
    refuse(fmt::format("the comma in {} may be decimal or may mark thousands; use a point, or leave it out",
                       excerpt_of(text())));
  }
  refuse(fmt::format("must be a finite number with no unit, such as -1.5, not {}", excerpt_of(text())));
}

double Setting::number(double least, double most) const {
  const double value = number();
  if (value < least || value > most) refuse(fmt::format("must be from {} to {}, not {}", least, most, value));
  return value;
}

double Setting::positive() const {
  const double value = number();
  if (value <= 0) refuse(fmt::format("must be above 0, not {}", value));
  return value;
}

Index Setting::whole(Index least, Index most) const {
  const double value = number(static_cast<double>(least), static_cast<double>(most));
  if (value != std::floor(value)) refuse(fmt::format("must be a whole number, not {}", value));
  return static_cast<Index>(value);
}

double Setting::decibels() const { return number(-kMostDecibels, kMostDecibels); }

double Setting::decibels(double by_default) const { return *this ? decibels() : by_default; }

std::vector<double> Setting::numbers() const {
  require_kind(Kind::list, "a list");
  const std::vector<YamlTree>& nodes = node_->items;
  std::vector<double> values;
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    // There may be a million, so only one that is at fault gets a Setting.
    const std::optional<double> value = number_in(*nodes[index]);
    values.push_back(value ? *value : item(index).number());
  }
  if (const auto index = find_split_number(nodes)) {
    item(*index).refuse(
        fmt::format("\"{},{}\" may be one number or two; use a decimal point, or a space after every comma",
                    nodes[*index]->text, nodes[*index + 1]->text));
  }
  return values;
}

void Setting::refuse_choice(const std::vector<std::string_view>& names) const {
  refuse(fmt::format("{} is not supported; use one of {}", excerpt_of(text()), fmt::join(names, ", ")),
         ErrorCode::unsupported);
}

}  // namespace bandwright::internal::camilla
