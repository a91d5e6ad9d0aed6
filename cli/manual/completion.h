#pragma once

#include <string>
#include <vector>

#include "command.h"

namespace bandwright::cli {

/// In bash: the variables `commands`, `options`, `values` and `takes_files`, which completion.bash.in
/// explains. It tries a wrong value on each option, so the commands must not be run afterwards.
std::string completion_tables(const std::vector<Command>& commands);

}  // namespace bandwright::cli
