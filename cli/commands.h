#pragma once

#include <vector>

#include "command.h"

namespace bandwright::cli {

/// In the order in which the help and the manual list them.
std::vector<Command> all_commands();

}  // namespace bandwright::cli
