#include "files/camilla/yaml_tree.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/mark.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <sstream>
#include <utility>

#include "core/fail.h"
#include "core/integers.h"
#include "files/text.h"

namespace bandwright::internal::camilla {
namespace {

using Kind = YamlNode::Kind;

// A configuration nests 7 deep. Aliases of aliases could otherwise make a page into billions of values.
constexpr int kDeepest = 32;
constexpr Index kMostAliasedNodes = Index{1} << 20;

[[noreturn]] void refuse(std::string_view name, int line, std::string_view complaint) {
  fail(ErrorCode::invalid_data, "{}, line {}: {}", name, line, complaint);
}

class TreeBuilder final : public YAML::EventHandler {
 public:
  explicit TreeBuilder(std::string_view name) : name_(name) {}

  [[nodiscard]] YamlTree root() const { return root_; }

  void OnDocumentStart(const YAML::Mark&) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    open(Kind::null, mark, anchor);
    close();
  }
  void OnScalar(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                const std::string& text) override {
    open(Kind::scalar, mark, anchor).text = text;
    close();
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value) override {
    open(Kind::list, mark, anchor);
  }
  void OnSequenceEnd() override { close(); }
  void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value) override {
    open(Kind::map, mark, anchor);
  }
  void OnMapEnd() override { close(); }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) refuse(name_, mark.line + 1, "this alias is inside its own anchor");
    aliased_nodes_ += found->second.nodes;
    if (aliased_nodes_ > kMostAliasedNodes) {
      refuse(name_, mark.line + 1, fmt::format("the aliases repeat over {} values", kMostAliasedNodes));
    }
    require_room(mark, found->second.depth);
    attach(found->second);
  }

 private:
  /// With its size as if every alias were written out.
  struct Subtree {
    YamlTree tree;
    Index nodes = 1;
    int depth = 1;
  };

  /// Until it is closed, a map keeps its keys and values in turn as items.
  struct OpenNode {
    YamlNode node;
    YAML::anchor_t anchor = YAML::NullAnchor;
    Subtree size;
  };

  void require_room(const YAML::Mark& mark, int depth) const {
    if (std::ssize(open_) + depth > kDeepest) {
      refuse(name_, mark.line + 1, fmt::format("lists and mappings nest over {} deep", kDeepest));
    }
  }

  YamlNode& open(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    require_room(mark, 1);
    open_.push_back({.node = {.kind = kind, .line = mark.line + 1, .column = mark.column}, .anchor = anchor});
    return open_.back().node;
  }

  void close() {
    auto [node, anchor, subtree] = std::move(open_.back());
    open_.pop_back();
    if (node.kind == Kind::map) node.entries = entries_of(std::exchange(node.items, {}));
    subtree.tree = std::make_shared<const YamlNode>(std::move(node));
    if (anchor != YAML::NullAnchor) anchors_[anchor] = subtree;
    attach(subtree);
  }

  void attach(const Subtree& subtree) {
    if (!open_.empty()) {
      OpenNode& parent = open_.back();
      parent.node.items.push_back(subtree.tree);
      parent.size.nodes += subtree.nodes;
      parent.size.depth = std::max(parent.size.depth, subtree.depth + 1);
    } else if (subtree.tree->kind != Kind::null) {
      if (root_) refuse(name_, subtree.tree->line, "a second document begins; keep one, or remove the ---");
      root_ = subtree.tree;
    }
  }

  [[nodiscard]] std::vector<YamlEntry> entries_of(const std::vector<YamlTree>& keys_and_values) const {
    std::vector<YamlEntry> entries;
    std::vector<YamlTree> merged;
    for (std::size_t index = 0; index + 1 < keys_and_values.size(); index += 2) {
      const YamlNode& key = *keys_and_values[index];
      const YamlTree& value = keys_and_values[index + 1];
      if (key.kind != Kind::scalar) refuse(name_, key.line, "a key is missing, or is not a name");
      if (key.text != "<<") {
        entries.push_back({key.text, key.line, value});
      } else if (value->kind == Kind::list) {
        merged.insert(merged.end(), value->items.begin(), value->items.end());
      } else {
        merged.push_back(value);
      }
    }
    if (!merged.empty()) merge(merged, entries);
    return entries;
  }

  void merge(const std::vector<YamlTree>& others, std::vector<YamlEntry>& entries) const {
    std::set<std::string> present;
    for (const YamlEntry& entry : entries) present.insert(entry.key);
    for (const YamlTree& other : others) {
      if (other->kind != Kind::map) refuse(name_, other->line, "<< can merge only mappings");
      // A key that one mapping has twice stays twice, to be refused with its line.
      const std::size_t first = entries.size();
      for (const YamlEntry& entry : other->entries) {
        if (!present.contains(entry.key)) entries.push_back(entry);
      }
      for (std::size_t added = first; added < entries.size(); ++added) present.insert(entries[added].key);
    }
  }

  std::string_view name_;
  std::vector<OpenNode> open_;
  std::map<YAML::anchor_t, Subtree> anchors_;
  Index aliased_nodes_ = 0;
  YamlTree root_;
};

/// The last line up to `last` that has a tab among the blanks before its text, if only blank lines, comments
/// and at most one other follow it. The parser stumbles on such a line or the next, with no word of the tab.
std::optional<int> line_indented_by_tab(const std::string& text, int last) {
  std::optional<int> found;
  int lines_since = 0;
  std::istringstream lines(text);
  std::string line;
  for (int number = 1; number <= last && std::getline(lines, line); ++number) {
    const std::size_t start = line.find_first_not_of(" \t-");
    if (start == std::string::npos || line[start] == '#') continue;
    ++lines_since;
    if (line.find('\t') < start) {
      found = number;
      lines_since = 0;
    }
  }
  return lines_since <= 1 ? found : std::nullopt;
}

}  // namespace

YamlTree parse_yaml(std::string_view name, const std::string& text) {
  // If the text ends in a line break, yaml-cpp lets a quote that is never closed swallow the rest of it.
  std::istringstream stream(text + "\n#");
  TreeBuilder builder(name);
  try {
    YAML::Parser parser(stream);
    // After a stray comma yaml-cpp finds empty documents without end.
    constexpr int kMostDocuments = 16;
    for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
      if (documents == kMostDocuments) fail(ErrorCode::invalid_data, "{}: is not valid YAML", name);
    }
  } catch (const YAML::Exception& error) {
    if (const auto line = line_indented_by_tab(text, error.mark.line + 1)) {
      refuse(name, *line, "is indented with a tab, which YAML forbids; use spaces");
    }
    if (contains("\n" + text, "\n```")) {
      refuse(name, error.mark.line + 1,
             "is not valid YAML; remove the lines of ``` that were copied with it");
    }
    if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR) {
      fail(ErrorCode::invalid_data, "{}: a quote is never closed", name);
    }
    const bool is_escape =
        error.msg.starts_with(YAML::ErrorMsg::INVALID_ESCAPE) || error.msg == YAML::ErrorMsg::INVALID_HEX;
    refuse(name, error.mark.line + 1,
           fmt::format("is not valid YAML ({}); {}", printable(error.msg),
                       is_escape ? "put a name with backslashes in single quotes"
                                 : "check the indentation, colons, quotes and brackets here and just above"));
  }
  if (!builder.root()) fail(ErrorCode::invalid_data, "{}: is empty", name);
  return builder.root();
}

}  // namespace bandwright::internal::camilla
