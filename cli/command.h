// A command as plain data, so that only one file has to compile the parser.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace bandwright::cli {

struct Option {
  enum class Use : std::uint8_t {
    once,        ///< `--name VALUE` or `--name=VALUE`.
    repeated,    ///< The same, any number of times.
    flag,        ///< `--name` alone. `take` gets an empty value.
    attached,    ///< `--name` alone or `--name=VALUE`: it never takes the next word.
    positional,  ///< A word without a name, which must be given.
    optional_positional,
    more_positionals,  ///< All further words without a name, which only a batch expects.
  };

  std::string name;
  std::string value_name;
  std::string help;
  /// Parses and keeps the value. The message of an Error that it throws gets the option's name in front.
  std::function<void(std::string_view)> take;
  Use use = Use::once;
};

/// Options that `--help` shows under one heading.
struct OptionGroup {
  std::string heading;
  std::vector<Option> options;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<OptionGroup> groups;
  std::vector<std::string> examples;
  /// Called after every option has been taken. Returns the exit status.
  std::function<int()> run;
};

Command check_command();
Command compare_command();
Command convolve_command();
Command crossover_command();
Command deconvolve_command();
Command devices_command();
Command fft_command();
Command filter_command();
Command run_command();
Command sobel_command();
Command spectrum_command();

}  // namespace bandwright::cli
