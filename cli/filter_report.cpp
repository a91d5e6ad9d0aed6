#include "filter_report.h"

#include <fmt/format.h>

#include <cmath>

#include "core/decibels.h"
#include "text.h"

namespace bandwright::cli {

std::string describe_filter(const FilterReport& filter) {
  const internal::FilterFacts& facts = filter.facts;
  std::string text = filter.name;
  if (filter.channel > 0) text += fmt::format(", channel {}", filter.channel);
  if (filter.resampled_from > 0) text += fmt::format(", resampled from {} Hz", filter.resampled_from);
  text += ": " + counted(facts.taps, "tap");
  if (!facts.peak) return text + ", silent";
  // Adding 0 turns -0.0 into +0.0.
  return text + fmt::format(", peak at {} ({:.2f} ms), gain {:+.1f} dB", *facts.peak,
                            1000 * static_cast<double>(*facts.peak) / filter.rate,
                            std::round(10 * internal::to_decibels(facts.gain)) / 10 + 0.0);
}

std::string summary_of(const std::vector<FilterReport>& filters) {
  std::string text;
  for (const FilterReport& filter : filters) text += harmless(describe_filter(filter)) + "\n";
  return text;
}

}  // namespace bandwright::cli
