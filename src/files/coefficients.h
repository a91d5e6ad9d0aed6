// Filters as people keep them: sound files, text, and headerless samples.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "bandwright/fir.h"
#include "core/integers.h"
#include "core/sample_format.h"
#include "files/input_file.h"

namespace bandwright::internal {

struct Coefficients {
  std::vector<Fir> channels;   ///< At least one, all of one length, none empty, every tap finite.
  std::optional<double> rate;  ///< Where the file says. From REW's sample interval, rounded to whole Hz.
  std::vector<std::string> warnings;  ///< Each names the file.
};

/// A sound file is known by its contents. Otherwise `raw_format`, or an extension that implies one, means
/// headerless samples, and anything else is text. One format is given for all the filters of a job, so
/// it yields to an extension that names another, and what is plainly text stays text.
Coefficients read_coefficients(const std::filesystem::path& path, std::optional<SampleFormat> raw_format);

/// The rest of a file that is small enough to hold a filter.
std::string read_all(InputFile& file);

/// Whether a file with this extension and these bytes would be a mistake as headerless samples.
bool is_plainly_text(std::string_view extension, std::string_view bytes);

/// One channel of headerless samples. `remedy` is for what suggests that they have another format.
Coefficients parse_raw(std::string_view name, std::span<const std::byte> bytes, SampleFormat format,
                       std::string_view remedy);

/// Resamples coefficients that state another rate, keeping their gain. Returns the count of taps that the
/// resampler's ringing has put before time 0. Errors name no file.
Index change_rate(Coefficients& coefficients, int rate);

}  // namespace bandwright::internal
