#include "explanation.h"

#include <fmt/format.h>

#include "text.h"

namespace bandwright::cli {

std::string to_text(const Explanation& explanation) {
  std::string text;
  const auto add = [&](std::string_view heading, std::string_view value) {
    text += fmt::format("{:11}{}\n", heading, harmless(value));
  };
  add("Input", explanation.input);
  add("Output", explanation.output);
  add("Device", fmt::format("{} ({})", explanation.device.id, explanation.device.name));
  add("Why", explanation.reason);
  add("Precision", internal::name_of(explanation.precision));
  for (std::size_t pass = 0; pass < explanation.passes.size(); ++pass) {
    add(pass == 0 ? "Passes" : "", explanation.passes[pass]);
  }
  return text;
}

}  // namespace bandwright::cli
