#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "bandwright/error.h"
#include "core/integers.h"
#include "files/camilla/yaml_tree.h"

namespace bandwright::internal::camilla {

/// A value in a configuration, or the place of one that is missing. Asking for it as what it is not throws a
/// message with the file, the line and the keys that lead to it.
class Setting {
 public:
  Setting(std::string file, YamlTree root);

  /// False if it is missing or null.
  explicit operator bool() const { return node_ && node_->kind != YamlNode::Kind::null; }
  [[nodiscard]] bool is_map() const { return node_ && node_->kind == YamlNode::Kind::map; }
  [[nodiscard]] bool is_list() const { return node_ && node_->kind == YamlNode::Kind::list; }

  /// Its own key, where it has one.
  [[nodiscard]] const std::string& key() const { return key_; }
  /// "speakers.yml, line 12: filters.bass.parameters.freq".
  [[nodiscard]] std::string place() const;
  [[noreturn]] void refuse(std::string_view complaint, ErrorCode code = ErrorCode::invalid_data) const;

  /// What is missing or null counts as an empty mapping, or an empty list. A key given twice is refused.
  Setting operator[](std::string_view key) const;
  [[nodiscard]] std::vector<Setting> entries() const;
  [[nodiscard]] std::vector<Setting> items() const;

  /// The rest refuse what is missing or null, unless they have a default.
  void require() const;
  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] bool is(std::string_view word) const;  ///< In any letter case.
  [[nodiscard]] bool flag() const;                     ///< By default false.
  [[nodiscard]] double number() const;                 ///< Finite.
  [[nodiscard]] double number(double least, double most) const;
  [[nodiscard]] double positive() const;
  [[nodiscard]] Index whole(Index least, Index most) const;
  /// In dB, within a range that no arithmetic overflows from.
  [[nodiscard]] double decibels(double by_default) const;
  [[nodiscard]] double decibels() const;
  [[nodiscard]] std::vector<double> numbers() const;

  template <class Value>
  [[nodiscard]] Value choice(std::initializer_list<std::pair<std::string_view, Value>> choices) const {
    std::vector<std::string_view> names;
    for (const auto& [name, value] : choices) {
      if (is(name)) return value;
      names.push_back(name);
    }
    refuse_choice(names);
  }

  [[noreturn]] void refuse_choice(const std::vector<std::string_view>& names) const;

 private:
  [[nodiscard]] Setting entry(std::string_view key, int line, YamlTree value) const;
  [[nodiscard]] Setting item(std::size_t index) const;
  void require_kind(YamlNode::Kind kind, std::string_view description) const;

  std::string file_;
  std::string path_;
  std::string key_;
  int line_ = 1;
  YamlTree node_;
};

/// In quotes, on one line, and not too long for a message.
std::string excerpt_of(std::string_view text);

}  // namespace bandwright::internal::camilla
