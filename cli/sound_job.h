// What the sound commands have in common: all but the making of their filters.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "audio/design/timed_chain.h"
#include "core/sample_format.h"
#include "filter_exports.h"
#include "filter_report.h"
#include "run/source.h"
#include "sound_options.h"

namespace bandwright::cli {

/// What a user must change to get another rate.
enum class RateOrigin { file, recording, configuration };

struct SoundInput : internal::StreamShape {
  std::string name;  ///< For messages.
  RateOrigin rate_origin = RateOrigin::file;

  [[nodiscard]] const StreamShape& shape() const { return *this; }
};

struct SoundJob {
  internal::TimedChain filters;
  std::optional<int> rate;                 ///< That the filters are for. Input of another is resampled to it.
  std::vector<std::string> channel_names;  ///< One for each output.
  /// The default output format for input of up to 24 bits.
  internal::SampleFormat default_format = internal::SampleFormat::s24;
  std::optional<internal::Dither> default_dither;  ///< In the place of `tpdf` for `s16` and `none` otherwise.
  bool keeps_layout = false;  ///< Each output is for the loudspeaker that its input was for.
  /// As `--gain` gave them, for the advice on clipping. They are in `filters`.
  std::vector<double> gains_db;
  std::vector<std::filesystem::path> files_read;  ///< Besides the input. None may be overwritten.
  std::vector<FilterReport> filter_reports;
  FilterExports exports;
  std::vector<std::string> warnings;
};

/// A batch calls it once for each rate, count of channels and precision, so it should look at no more of the
/// input. Where another input might have done, it throws `UnsuitableInput`.
using JobMaker = std::function<SoundJob(const SoundInput& input)>;

/// Opens the input, asks `make_job` for filters that suit it, writes the output, and reports.
/// With `--out-dir` it does so for each input. A sound card records as `expected`, unless options say
/// otherwise.
void run_sound_job(const SoundArguments& arguments, const JobMaker& make_job,
                   const RecordingShape& expected = {});

}  // namespace bandwright::cli
