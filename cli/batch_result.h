// What came of a batch, or would, for people.
#pragma once

#include <string>
#include <vector>

#include "batch_files.h"
#include "explanation.h"
#include "sound_result.h"

namespace bandwright::cli {

struct BatchResult {
  SoundResult whole;  ///< Under the folder's name, and without a shape.
  std::vector<std::string> inputs;
  std::vector<SoundResult> files;  ///< One for each of `inputs`.
  std::vector<BatchFailure> failures;
  std::vector<std::string> skipped;
};

/// The highest peaks, and the sums of the clips and the times.
internal::Report merge_reports(const std::vector<SoundResult>& files);

/// A line on each filter, on each output and on the whole.
std::string summary_of(const BatchResult& result);

struct BatchExplanation {
  Explanation first;  ///< Of the first file.
  std::vector<BatchFile> files;
};

std::string to_text(const BatchExplanation& explanation);

}  // namespace bandwright::cli
