// YAML as a tree that remembers its lines, and any key that was given twice.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace bandwright::internal::camilla {

struct YamlNode;

/// An alias shares its anchor's node.
using YamlTree = std::shared_ptr<const YamlNode>;

struct YamlEntry {
  std::string key;
  int line = 0;
  YamlTree value;
};

struct YamlNode {
  enum class Kind : std::uint8_t { null, scalar, list, map };

  Kind kind = Kind::null;
  int line = 0;  ///< From 1.
  int column = 0;
  std::string text;
  std::vector<YamlTree> items;
  std::vector<YamlEntry> entries;  ///< As written, and then what `<<` adds to them.
};

/// The one document in `text`, which is as `decode_text` gives it. `name` is for messages.
YamlTree parse_yaml(std::string_view name, const std::string& text);

}  // namespace bandwright::internal::camilla
