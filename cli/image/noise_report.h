// The peaks of periodic noise, as text and for the JSON report.
#pragma once

#include <span>
#include <string>

#include "image/periodic/peaks.h"
#include "image_result.h"

namespace bandwright::cli {

/// How many there are in that input, and the largest.
std::string peak_note(const std::string& name, std::span<const internal::Peak> peaks);

/// Each line ends with the option that removes its peak. Empty without peaks.
std::string peak_table(std::span<const internal::Peak> peaks);

ReportedList peak_list(std::span<const internal::Peak> peaks);

}  // namespace bandwright::cli
