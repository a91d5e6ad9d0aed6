// The options that the sound commands share. Each fills in its arguments, which must outlive it.
#pragma once

#include <filesystem>
#include <optional>

#include "audio/design/timed_chain.h"
#include "batch_options.h"
#include "command.h"
#include "common_options.h"
#include "core/sample_format.h"
#include "live_options.h"
#include "plan/pass.h"

namespace bandwright::cli {

struct SoundBatchArguments : BatchArguments {
  bool keeps_extension = false;  ///< Set by a command whose outputs need not be `.wav`.
  bool gapless = false;
};

struct SoundArguments {
  CommonArguments common;
  std::filesystem::path input;
  std::filesystem::path output;
  SoundBatchArguments batch;
  LiveArguments live;
  internal::Length length = internal::Length::full;
  std::optional<internal::SampleFormat> format;
  std::optional<double> normalize_dbfs;
  internal::Clip clip = internal::Clip::hard;
  std::optional<internal::Dither> dither;
};

/// IN, OUT, batches, and how the output is cut and encoded. Positionals of an earlier group come before IN.
/// IN and OUT stay empty if they are not given, which `run_sound_job` refuses.
OptionGroup sound_options(SoundArguments& arguments);

/// `--gain`, for a command that has one for all outputs and puts it in its filters.
Option gain_option(double& gain_db);

}  // namespace bandwright::cli
