// From coefficient files to the filters of a job.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "command.h"
#include "files/coefficients.h"
#include "sound_job.h"

namespace bandwright::cli {

struct FirArguments {
  std::optional<internal::SampleFormat> format;
  bool resample = false;
};

/// `--fir-format` and `--resample-fir`. They fill in `arguments`, which must outlive them.
Option fir_format_option(FirArguments& arguments);
Option resample_fir_option(FirArguments& arguments);

struct LoadedFilter {
  std::vector<Fir> channels;
  /// The taps that lie before time 0, which only resampling gives. The job must look that far ahead.
  internal::Index lead = 0;
};

/// Brings `coefficients` to the rate of `input`, or throws if the arguments do not allow that.
/// Adds their warnings and a report on each channel to `job`.
LoadedFilter fit_filter(internal::Coefficients coefficients, const std::string& name,
                        const FirArguments& arguments, const SoundInput& input, SoundJob& job);

/// Reads the file, notes that in `job`, and fits it.
LoadedFilter load_filter(const std::filesystem::path& path, const FirArguments& arguments,
                         const SoundInput& input, SoundJob& job);

}  // namespace bandwright::cli
