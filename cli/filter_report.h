// What is told of each filter that came from a file.
#pragma once

#include <string>
#include <vector>

#include "audio/design/filter_facts.h"

namespace bandwright::cli {

struct FilterReport {
  std::string name;
  int channel = 0;  ///< From 1, or 0 for a filter of one channel.
  int rate = 0;
  int resampled_from = 0;       ///< In Hz, or 0.
  internal::FilterFacts facts;  ///< The peak counts from time 0, whatever ringing comes before that.
};

/// "hall.wav, channel 1: 264685 taps, peak at 312 (7.07 ms), gain +21.3 dB".
std::string describe_filter(const FilterReport& filter);

/// One line for each, made harmless.
std::string summary_of(const std::vector<FilterReport>& filters);

}  // namespace bandwright::cli
