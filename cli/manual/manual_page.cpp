#include "manual_page.h"

#include <fmt/format.h>

#include <map>

namespace bandwright::cli {
namespace {

using Use = Option::Use;

/// Text that roff prints as it is, so that it can be searched for and pasted.
std::string escaped(std::string_view text) {
  std::string result = text.starts_with('.') ? R"(\&)" : "";
  for (const char letter : text) {
    switch (letter) {
      case '-': result += R"(\-)"; break;
      case '\\': result += R"(\e)"; break;
      case '\'': result += R"(\(aq)"; break;
      case '^': result += R"(\(ha)"; break;
      default: result += letter;
    }
  }
  return result;
}

std::string bold(std::string_view text) { return fmt::format(R"(\fB{}\fR)", escaped(text)); }
std::string italic(std::string_view text) { return fmt::format(R"(\fI{}\fR)", escaped(text)); }

std::string usage_of(const Option& option) {
  switch (option.use) {
    case Use::positional: return italic(option.name);
    case Use::optional_positional: return "[" + italic(option.name) + "]";
    case Use::more_positionals: return "[" + italic(option.name) + "...]";
    case Use::flag: return bold(option.name);
    case Use::attached: return bold(option.name) + "[=" + italic(option.value_name) + "]";
    default: return bold(option.name) + " " + italic(option.value_name);
  }
}

std::string entry(std::string_view tag, std::string_view help) {
  return fmt::format(".TP\n{}\n{}.\n", tag, escaped(help));
}

bool is_named(const Option& option) { return option.name.starts_with("--"); }

/// The heading, the synopsis, the summary and the words that have no name.
std::string opening_of(const Command& command) {
  std::string synopsis = bold("bandwright " + command.name) + " [" + italic("OPTIONS") + "]";
  std::string positionals;
  for (const OptionGroup& group : command.groups) {
    for (const Option& option : group.options) {
      if (is_named(option)) continue;
      synopsis += " " + usage_of(option);
      positionals += entry(italic(option.name), option.help);
    }
  }
  return fmt::format(".SH \"bandwright {}\"\n{}\n.PP\n{}.\n{}", command.name, synopsis,
                     escaped(command.summary), positionals);
}

/// For each entry, the command under which it was first given in full.
using Described = std::map<std::string, std::string>;

/// Options that an earlier command has too are only named.
std::string group_of(const Command& command, const OptionGroup& group, Described& described) {
  std::string text = fmt::format(".SS \"{}\"\n", escaped(group.heading.empty() ? "Options" : group.heading));
  std::map<std::string, std::string> names_under;
  for (const Option& option : group.options) {
    if (!is_named(option)) continue;
    const std::string full = entry(usage_of(option), option.help);
    const auto [first, is_new] = described.try_emplace(full, command.name);
    if (is_new) {
      text += full;
    } else {
      std::string& names = names_under[first->second];
      names += (names.empty() ? "" : ", ") + bold(option.name);
    }
  }
  for (const auto& [earlier, names] : names_under) text += entry(names, "As for " + earlier);
  return text;
}

}  // namespace

std::string manual_sections(const std::vector<Command>& commands) {
  std::string text = ".SH COMMANDS\n";
  for (const Command& command : commands) {
    text += fmt::format(".TP 12\n{}\n{}.\n", bold(command.name), escaped(command.summary));
  }
  Described described;
  for (const Command& command : commands) {
    text += opening_of(command);
    for (const OptionGroup& group : command.groups) text += group_of(command, group, described);
    // A long example wraps, with a hanging indent.
    text += ".SS Examples\n.in +4n\n";
    for (const std::string& example : command.examples) {
      text += fmt::format(".ti -4n\nbandwright {}\n", escaped(example));
    }
    text += ".in\n";
  }
  return text;
}

}  // namespace bandwright::cli
