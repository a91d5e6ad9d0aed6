#include "explanation.h"

#include <fmt/format.h>

#include "text.h"

namespace bandwright::cli {

std::string to_text(const Explanation& explanation) {
  std::vector<LabelledLine> lines = {
      {"Input", explanation.input},
      {"Output", explanation.output},
      {"Device", fmt::format("{} ({})", explanation.device.id, explanation.device.name)},
      {"Why", explanation.reason},
      {"Precision", std::string(internal::name_of(explanation.precision))},
  };
  for (std::size_t filter = 0; filter < explanation.filters.size(); ++filter) {
    lines.push_back({filter == 0 ? "Filters" : "", describe_filter(explanation.filters[filter])});
  }
  for (std::size_t pass = 0; pass < explanation.passes.size(); ++pass) {
    lines.push_back({pass == 0 ? "Passes" : "", explanation.passes[pass]});
  }
  return labelled_lines(lines);
}

}  // namespace bandwright::cli
