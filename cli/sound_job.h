// What the sound commands have in common: all but the making of their filters.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "audio/design/timed_matrix.h"
#include "core/sample_format.h"
#include "filter_exports.h"
#include "run/source.h"
#include "sound_options.h"

namespace bandwright::cli {

struct SoundJob {
  internal::TimedMatrix filters;
  std::vector<std::string> channel_names;  ///< One for each output.
  /// The default output format for input of up to 24 bits.
  internal::SampleFormat default_format = internal::SampleFormat::s24;
  std::vector<double>
      gains_db;  ///< As `--gain` gave them, for the advice on clipping. They are in `filters`.
  std::vector<std::filesystem::path> files_read;  ///< Besides the input. None may be overwritten.
  FilterExports exports;
  std::vector<std::string> warnings;
};

/// Opens the input, asks `make_job` for filters that suit it, writes the output, and reports.
void run_sound_job(const SoundArguments& arguments,
                   const std::function<SoundJob(const internal::StreamShape& input)>& make_job);

}  // namespace bandwright::cli
