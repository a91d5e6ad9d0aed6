// The first pass of `--normalize`, which only measures, and the gain that comes of it.
#pragma once

#include <optional>
#include <string>

#include "run/report.h"
#include "run/sink.h"
#include "sound_job.h"
#include "sound_result.h"

namespace bandwright::cli {

class DiscardingSink final : public internal::Sink {
 public:
  void write(std::span<const std::byte>) override {}
  void finish() override {}
};

double normalizing_gain(const internal::Report& measured, double dbfs);

/// If `--gain` and `--normalize` together raise what the job's limiters let through.
std::optional<std::string> lifted_limiter_warning(const SoundJob& job,
                                                  std::optional<double> normalize_gain_db);

/// Prints that warning for the result's normalising gain, and adds it to the result.
void warn_of_lifted_limiter(const SoundJob& job, SoundResult& result);

}  // namespace bandwright::cli
