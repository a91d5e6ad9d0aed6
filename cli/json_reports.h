// Everything that `--json` prints, in one file because the library is slow to compile.
// Each report is one line of valid UTF-8, whatever bytes the names hold.
#pragma once

#include <string>
#include <vector>

namespace bandwright::internal {
struct DeviceList;
struct SoundCard;
}  // namespace bandwright::internal

namespace bandwright::cli {

// Only declared, so that no command compiles the headers of all the others.
struct ArrayResult;
struct BatchExplanation;
struct BatchResult;
struct CheckResult;
struct CheckedConfiguration;
struct Comparison;
struct Explanation;
struct ImageBatchResult;
struct ImageResult;
struct SoundResult;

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
