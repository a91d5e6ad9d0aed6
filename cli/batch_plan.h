// All that is settled about a batch before a sample is filtered.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "batch_files.h"
#include "files/album.h"
#include "sound_plan.h"

namespace bandwright::cli {

struct BatchItem {
  std::filesystem::path input;
  std::shared_ptr<const SoundJob> job;  ///< One for all inputs of its rate, channels and precision.
  SoundPlan plan;
  std::size_t track = 0;  ///< Its place in the album.
};

struct BatchPlan {
  std::vector<BatchItem> items;
  std::optional<internal::Album> album;  ///< For `--gapless`.
  std::vector<BatchFailure> failures;
  std::vector<std::string> skipped;
  std::vector<FilterReport> filters;
  std::vector<std::string> warnings;
};

/// Throws at a fault of the whole batch, such as an output that is also an input. Writes nothing.
BatchPlan plan_batch(const SoundArguments& arguments, const JobMaker& make_job, int threads);

}  // namespace bandwright::cli
