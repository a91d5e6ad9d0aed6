#pragma once

#include <string>
#include <vector>

#include "command.h"

namespace bandwright::cli {

/// In roff: a list of the commands, and then a section on each.
std::string manual_sections(const std::vector<Command>& commands);

}  // namespace bandwright::cli
