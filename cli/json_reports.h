// Everything that `--json` prints, in one file because the library is slow to compile.
// Each report is one line of valid UTF-8, whatever bytes the names hold.
#pragma once

#include <string>

#include "explanation.h"
#include "run/registry.h"
#include "sound_result.h"

namespace bandwright::cli {

std::string to_json_line(const internal::DeviceList& list);
std::string to_json_line(const Explanation& explanation);
std::string to_json_line(const SoundResult& result);

}  // namespace bandwright::cli
