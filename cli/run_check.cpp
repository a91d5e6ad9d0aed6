#include "run_check.h"

#include <fmt/format.h>

#include "text.h"

namespace bandwright::cli {

std::string summary_of(const CheckedConfiguration& checked) {
  std::string text = fmt::format("{}: valid; {} to {} at {} Hz, with a latency of {} and a tail of {}\n",
                                 harmless(checked.name), counted(checked.inputs, "input"),
                                 counted(checked.outputs.size(), "output"), checked.rate,
                                 counted(checked.latency, "frame"), checked.tail);
  for (std::size_t output = 0; output < checked.outputs.size(); ++output) {
    text += fmt::format("Output {}: {}\n", output + 1, harmless(checked.outputs[output]));
  }
  return text + summary_of(checked.filters);
}

}  // namespace bandwright::cli
