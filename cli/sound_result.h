// What came of a sound job, for people.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "filter_report.h"
#include "run/report.h"
#include "run/source.h"

namespace bandwright::cli {

struct LiveResult {
  internal::Index block = 0;
  internal::Index underruns = 0;
};

struct SoundResult {
  std::string name;             ///< Of the output.
  internal::StreamShape shape;  ///< Of the output, with its count of frames.
  Precision precision = Precision::float32;
  internal::Report report;
  std::optional<double> normalize_gain_db;  ///< What `--normalize` applied.
  std::optional<LiveResult> live;           ///< Where a sound card set the pace.
  std::vector<FilterReport> filters;
  std::vector<std::string> warnings;
};

/// "ways.wav: 8 channels of s24 at 44100 Hz, 3:07 (8246700 frames)".
std::string describe_sound(const std::string& name, const internal::StreamShape& shape);

/// "Took 0.25 s on cpu, normalised by -3.00 dB".
std::string describe_work(const SoundResult& result);

/// A line on each filter and on the output, then a table of each channel's peak and clips.
std::string summary_of(const SoundResult& result, const std::vector<std::string>& channel_names);

/// If any sample clipped: how many, and the option that cures it. That is a lower `--normalize` where it
/// was given, and otherwise `--gain` with each of `gains_db` lowered alike.
std::optional<std::string> clip_warning(const SoundResult& result, std::vector<double> gains_db,
                                        std::optional<double> normalize_dbfs);

}  // namespace bandwright::cli
