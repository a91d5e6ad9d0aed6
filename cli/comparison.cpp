#include "comparison.h"

#include <fmt/format.h>

#include "text.h"

namespace bandwright::cli {

bool Comparison::passed() const {
  if (!difference) return false;
  // A quotient rounds as the option's decimal did, so 29 of 100 is within 0.29. A product would not.
  return difference->differing() == 0 ||
         static_cast<double>(difference->differing()) / static_cast<double>(difference->count()) <= fraction;
}

std::string to_text(const Comparison& comparison) {
  std::vector<LabelledLine> lines = {{"A", comparison.first}, {"B", comparison.second}};
  if (const auto& difference = comparison.difference) {
    lines.insert(lines.end(),
                 {{"Largest difference", fmt::format("{:g}", difference->largest())},
                  {"RMS", fmt::format("{:g}", difference->root_mean_square())},
                  {"Mean squared", fmt::format("{:g}", difference->mean_square())},
                  {"Relative to B", fmt::format("{:g}", difference->relative())},
                  {"Differing", fmt::format("{} of {}, by more than {:g}", difference->differing(),
                                            counted(difference->count(), "value"), comparison.tolerance)}});
  }
  lines.push_back({"Result", comparison.passed()     ? "they match"
                             : comparison.difference ? "the values differ"
                                                     : "the shapes differ"});
  return labelled_lines(lines);
}

}  // namespace bandwright::cli
