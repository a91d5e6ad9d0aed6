#include "completion.h"

#include <fmt/format.h>

#include "bandwright/error.h"

namespace bandwright::cli {
namespace {

using Use = Option::Use;

/// An option's choices are known only to its parser, which lists them when it refuses a value.
std::string choices_of(const Option& option) {
  constexpr std::string_view kLead = " is not one of ";
  std::string choices;
  try {
    option.take("?");
  } catch (const Error& error) {
    const std::string_view message = error.what();
    if (const std::size_t lead = message.find(kLead); lead != std::string_view::npos) {
      choices = message.substr(lead + kLead.size());
    }
  }
  std::erase(choices, ',');
  return choices;
}

std::string values_of(const Option& option) {
  if (option.value_name == "FILE" || option.value_name == "DIR") return option.value_name;
  // Which of these a machine has takes too long to find out at a key press.
  if (option.name == "--device") return "auto cpu cuda opencl";
  return choices_of(option);
}

}  // namespace

std::string completion_tables(const std::vector<Command>& commands) {
  std::string names;
  std::string options;
  std::string values;
  std::string takes_files;
  for (const Command& command : commands) {
    std::string own;
    bool has_positionals = false;
    for (const OptionGroup& group : command.groups) {
      for (const Option& option : group.options) {
        if (!option.name.starts_with("--")) {
          has_positionals = true;
          continue;
        }
        own += option.name + " ";
        if (option.use == Use::once || option.use == Use::repeated) {
          values += fmt::format("    ['{} {}']='{}'\n", command.name, option.name, values_of(option));
        }
      }
    }
    names += command.name + " ";
    options += fmt::format("    [{}]='{}--help'\n", command.name, own);
    if (has_positionals) takes_files += fmt::format(" [{}]=yes", command.name);
  }
  return fmt::format(
      "  local commands='{}'\n  local -A options=(\n{}  )\n  local -A values=(\n{}  )\n  local -A "
      "takes_files=({} )\n",
      names, options, values, takes_files);
}

}  // namespace bandwright::cli
