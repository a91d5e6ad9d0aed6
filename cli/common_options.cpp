#include "common_options.h"

#include "core/threads.h"
#include "values.h"

namespace bandwright::cli {

OptionGroup common_options(CommonArguments& arguments, std::string precision_help) {
  return {
      "Running",
      {
          {"--device", "D",
           "auto (default), all, or any of cpu, cuda[:N] and opencl[:N] with commas; see bandwright devices",
           [&](auto text) { arguments.device = text; }},
          {"--threads", "N", "CPU threads; default all that the process may use",
           [&](auto text) {
             arguments.threads = static_cast<int>(parse_count(text, internal::kMostThreads));
           }},
          {"--precision", "P", std::move(precision_help),
           [&](auto text) {
             arguments.precision = parse_choice<Precision>(
                 text, {{"single", Precision::float32}, {"double", Precision::float64}});
           }},
          flag_option("--json", "Report as JSON on stdout, or on stderr when the output is stdout",
                      arguments.json),
          flag_option("--explain", "Print the passes, the device and why it was chosen; write nothing",
                      arguments.explain),
          flag_option("--quiet", "No progress bar or summary. Warnings stay", arguments.quiet),
      }};
}

Option flag_option(std::string name, std::string help, bool& target) {
  return {std::move(name), "", std::move(help), [&target](auto) { target = true; }, Option::Use::flag};
}

}  // namespace bandwright::cli
