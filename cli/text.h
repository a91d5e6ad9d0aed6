#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "core/integers.h"

namespace bandwright::cli {

/// `text` as one line of valid UTF-8 that cannot steer a terminal or break an XML file. File names may
/// hold any bytes: control characters and whatever is not UTF-8 become `\xNN`.
std::string harmless(std::string_view text);

/// "1 way", "2 ways".
std::string counted(std::size_t count, std::string_view noun);

/// "3:07", or "1:03:07" from an hour on.
std::string clock_time(internal::Index frames, int rate);

/// What a command wrote, then how long it took and where.
std::string summary_lines(std::string_view output, double milliseconds, std::string_view device);

struct LabelledLine {
  std::string_view label;
  std::string value;
};

/// Two columns, with the values made harmless.
std::string labelled_lines(const std::vector<LabelledLine>& lines);

}  // namespace bandwright::cli
