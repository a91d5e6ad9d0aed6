#include "command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <filesystem>
#include <span>
#include <sstream>
#include <utility>

#include "core/fail.h"
#include "cut_options.h"
#include "terminal.h"

namespace bandwright::cli {
namespace {

using internal::fail;
using Use = Option::Use;
using Words = std::span<const char* const>;

constexpr auto kInvalid = ErrorCode::invalid_argument;
/// What CLI11 records for a flag that has no `=VALUE`.
constexpr std::string_view kBareFlag = "true";
/// The option that makes a batch, in which any number of words may be files.
constexpr const char* kBatchOption = "--out-dir";
/// CLI11's own lists of any length would split a name like "[2001] Live, Oslo [FLAC]", so this is a count.
constexpr int kMostPositionals = 1 << 20;

bool takes_more(const CLI::Option& option) { return option.get_expected() == kMostPositionals; }

bool is_among(std::string_view word, Words words) { return std::ranges::find(words, word) != words.end(); }

/// Two columns that fit a terminal of 80 characters.
class HelpFormatter : public CLI::Formatter {
 public:
  std::string make_option(const CLI::Option* option, bool is_positional) const override {
    constexpr std::size_t kIndent = 25;
    constexpr std::size_t kWidth = 80;
    std::string help;
    std::string line = "  " + option->get_name(is_positional, !is_positional) + option->get_option_text();
    std::istringstream words(option->get_description());
    for (std::string word; words >> word;) {
      if (line.size() + 1 + word.size() > kWidth) help += std::exchange(line, "") + "\n";
      line = fmt::format("{:{}} {}", line, kIndent - 1, word);
    }
    return help + line + "\n";
  }

  std::string make_option_usage(const CLI::Option* option) const override {
    return takes_more(*option) ? "[" + option->get_name() + "...]" : Formatter::make_option_usage(option);
  }
};

std::string examples_text(const std::vector<std::string>& examples) {
  std::string text = "Examples:";
  for (const std::string& example : examples) text += "\n  bandwright " + example;
  return text;
}

// Counts are checked in `take_values`, for messages that say what to do.
CLI::Option* declare(CLI::App& parser, const Option& option) {
  switch (option.use) {
    case Use::positional: return parser.add_option(option.name)->required();
    case Use::optional_positional: return parser.add_option(option.name);
    case Use::more_positionals: return parser.add_option(option.name)->expected(kMostPositionals)->take_all();
    case Use::flag: return parser.add_flag(option.name);
    case Use::attached: return parser.add_flag(option.name)->option_text("[=" + option.value_name + "]");
    default: return parser.add_option(option.name)->option_text(" " + option.value_name)->take_all();
  }
}

void declare(CLI::App& program, const Command& command) {
  CLI::App& parser = *program.add_subcommand(command.name, command.summary);
  parser.footer(examples_text(command.examples));
  for (const OptionGroup& group : command.groups) {
    for (const Option& option : group.options) {
      declare(parser, option)->description(option.help)->group(group.heading);
    }
  }
}

void take_values(const Option& option, const std::vector<std::string>& values) {
  if (values.size() > 1 && option.use != Use::repeated && option.use != Use::flag &&
      option.use != Use::more_positionals) {
    fail(kInvalid, "{} is given {} times; give it once{}", option.name, values.size(),
         option.value_name.ends_with(",...") ? ", with commas between the values" : "");
  }
  for (const std::string& value : values) {
    const bool bare = (option.use == Use::flag || option.use == Use::attached) && value == kBareFlag;
    try {
      if (value.empty()) fail(kInvalid, "the value is empty");
      if (option.use == Use::flag && !bare) fail(kInvalid, "it takes no value; leave out '={}'", value);
      option.take(bare ? "" : value);
    } catch (const Error& error) {
      fail(error.code(), "{}: {}", option.name, error.what());
    }
  }
}

/// "bandwright", or "bandwright crossover" once the parser has come that far.
std::string invocation_of(const CLI::App& program) {
  const std::vector<CLI::App*> chosen = program.get_subcommands();
  return chosen.empty() ? program.get_name() : program.get_name() + " " + chosen.front()->get_name();
}

[[noreturn]] void refuse_missing_value(const CLI::App& program, std::string_view option) {
  fail(kInvalid, "{} needs a value; see {} --help", option, invocation_of(program));
}

/// CLI11 takes any word as a value, which lets `--gain -3` work but makes `--gain --quiet` swallow an option.
void refuse_options_as_values(const CLI::App& program, Words given) {
  for (const CLI::App* parser : program.get_subcommands()) {
    for (const CLI::Option* option : parser->parse_order()) {
      const auto is_option = [&](const std::string& value) {
        return value.starts_with("--") && !is_among(option->get_name() + "=" + value, given);
      };
      if (option->nonpositional() && std::ranges::any_of(option->results(), is_option)) {
        refuse_missing_value(program, option->get_name());
      }
    }
  }
}

/// Positionals beyond the named ones, unless this is a batch. There, numbers that were cut off an option.
std::vector<std::string> spare_positionals(const CLI::App& parser, bool has_cut_option) {
  const CLI::Option* const batch = parser.get_option_no_throw(kBatchOption);
  const bool is_batch = batch != nullptr && batch->count() > 0;
  const auto is_cut_off = [&](const std::string& word) {
    std::error_code missing;
    return has_cut_option && looks_like_value(word) && !std::filesystem::exists(word, missing);
  };
  std::vector<std::string> words;
  for (const CLI::Option* option : parser.get_options()) {
    if (!option->get_positional()) continue;
    for (const std::string& word : option->results()) {
      if (is_batch ? is_cut_off(word) : takes_more(*option)) words.push_back(word);
    }
  }
  return words;
}

void refuse_file_like_option(const std::string& word) {
  if (!word.starts_with('-')) return;
  const bool has_extension =
      !word.starts_with("--") && !looks_like_value(word) && std::filesystem::path(word).has_extension();
  std::error_code missing;
  if (has_extension || std::filesystem::exists(word, missing))
    fail(kInvalid, "'{0}' is not an option; for a file of that name, write ./{0}", word);
}

/// CLI11 reads `-hall.wav` as `-h` and further short options.
void refuse_false_call_for_help(Words given) {
  if (is_among("-h", given) || is_among("--help", given)) return;
  for (const std::string word : given) {
    if (word.starts_with("-h")) refuse_file_like_option(word);
  }
}

void refuse_unknown_words(const CLI::App& program, Words given, const std::optional<std::string>& rejoined) {
  refuse_options_as_values(program, given);
  std::vector<std::string> words = program.remaining(true);
  std::erase(words, "--");
  const bool are_spare = words.empty() && !program.get_subcommands().empty();
  if (are_spare) words = spare_positionals(*program.get_subcommands().front(), rejoined.has_value());
  if (words.empty()) return;
  const std::string& word = words.front();
  if (rejoined && !word.starts_with("--")) fail(kInvalid, "'{}' was not expected; write {}", word, *rejoined);
  if (are_spare)
    fail(kInvalid, "'{}' was not expected; give one IN and one OUT, or several inputs and {} DIR", word,
         kBatchOption);
  refuse_file_like_option(word);
  const std::string_view cause = word.starts_with("--")              ? "is not an option"
                                 : program.get_subcommands().empty() ? "is not a command"
                                                                     : "was not expected";
  fail(kInvalid, "'{}' {}; see {} --help", word, cause, invocation_of(program));
}

/// CLI11 reads `++` as the end of a command, and would pass over a file of that name.
std::vector<const char*> without_terminators(Words arguments) {
  std::vector<const char*> words(arguments.begin(), arguments.end());
  std::ranges::replace_if(words, [](std::string_view word) { return word == "++"; }, "./++");
  return words;
}

/// False if the arguments asked for the help or the version, which has then been printed.
bool parse(CLI::App& program, const std::vector<Command>& commands, int count, const char* const* arguments) {
  const Words given = Words(arguments, count).subspan(std::min(count, 1));
  const auto rejoined = rejoined_option(commands, given);
  try {
    program.parse(count, without_terminators(Words(arguments, count)).data());
  } catch (const CLI::Success& request) {
    refuse_false_call_for_help(given);
    std::ostringstream text;
    program.exit(request, text, text);
    print(stdout, text.str());
    return false;
  } catch (const CLI::ArgumentMismatch&) {
    // Only the last word can find no value after it.
    refuse_missing_value(program, arguments[count - 1]);
  } catch (const CLI::ParseError& error) {
    refuse_unknown_words(program, given, rejoined);
    fail(kInvalid, "{}; see {} --help", error.what(), invocation_of(program));
  }
  refuse_unknown_words(program, given, rejoined);
  return true;
}

}  // namespace

int run_command_line(const std::vector<Command>& commands, int count, const char* const* arguments) {
  CLI::App program("Fourier filtering for sound and images.", "bandwright");
  program.formatter(std::make_shared<HelpFormatter>())->allow_extras()->require_subcommand(0, 1);
  program.get_formatter()->column_width(25);
  program.get_formatter()->label("SUBCOMMAND", "COMMAND");
  program.get_formatter()->label("Positionals", "Arguments");
  program.group("Commands");
  program.set_help_flag("-h,--help", "Print this help");
  program.set_version_flag("--version", "bandwright " BANDWRIGHT_VERSION, "Print the version");
  std::vector<std::string> examples;
  for (const Command& command : commands) {
    declare(program, command);
    examples.push_back(command.examples.front());
  }
  program.footer(examples_text(examples));

  if (!parse(program, commands, count, arguments)) return 0;
  for (const Command& command : commands) {
    const CLI::App& parser = *program.get_subcommand(command.name);
    if (!parser.parsed()) continue;
    for (const OptionGroup& group : command.groups) {
      for (const Option& option : group.options)
        take_values(option, parser.get_option(option.name)->results());
    }
    return command.run();
  }
  fail(kInvalid, "no command was given; see bandwright --help");
}

}  // namespace bandwright::cli
