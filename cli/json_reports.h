// Everything that `--json` prints, in one file because the library is slow to compile.
// Each report is one line of valid UTF-8, whatever bytes the names hold.
#pragma once

#include <string>
#include <vector>

#include "array_result.h"
#include "batch_result.h"
#include "check_result.h"
#include "comparison.h"
#include "explanation.h"
#include "image/image_result.h"
#include "live/sound_card.h"
#include "run/registry.h"
#include "run_check.h"
#include "sound_result.h"

namespace bandwright::cli {

std::string to_json_line(const internal::DeviceList& list, const std::vector<internal::SoundCard>& cards);
std::string to_json_line(const Explanation& explanation);
std::string to_json_line(const BatchExplanation& explanation);
std::string to_json_line(const BatchResult& result);
std::string to_json_line(const SoundResult& result);
std::string to_json_line(const CheckedConfiguration& checked);
std::string to_json_line(const ImageResult& result);
std::string to_json_line(const ImageBatchResult& result);
std::string to_json_line(const ArrayResult& result);
std::string to_json_line(const CheckResult& result);
std::string to_json_line(const Comparison& comparison);

}  // namespace bandwright::cli
