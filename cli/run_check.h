// What `run --check` tells of a configuration that is valid.
#pragma once

#include <string>
#include <vector>

#include "core/integers.h"
#include "filter_report.h"

namespace bandwright::cli {

struct CheckedConfiguration {
  std::string name;
  int rate = 0;
  int inputs = 0;
  std::vector<std::string> outputs;  ///< Their names.
  internal::Index latency = 0;       ///< What `--length aligned` removes.
  internal::Index tail = 0;          ///< What `--length full` adds.
  std::vector<FilterReport> filters;
  std::vector<std::string> warnings;
};

std::string summary_of(const CheckedConfiguration& checked);

}  // namespace bandwright::cli
