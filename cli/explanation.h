#pragma once

#include <cstdio>
#include <string>
#include <vector>

#include "filter_report.h"
#include "run/team.h"

namespace bandwright::cli {

/// What `--explain` tells.
struct Explanation {
  std::string input;
  std::string output;
  std::vector<internal::DeviceInfo> devices;  ///< The passes are the first one's.
  std::string reason;                         ///< Why those devices.
  Precision precision = Precision::float32;
  std::vector<std::string> passes;
  std::vector<FilterReport> filters;
};

/// Those that would begin the work.
std::vector<internal::DeviceInfo> devices_of(const internal::Team& team);

std::string to_text(const Explanation& explanation);

/// As text on stdout, or as JSON on `json_stream`.
void print_explanation(const Explanation& explanation, bool as_json, std::FILE* json_stream = stdout);

}  // namespace bandwright::cli
