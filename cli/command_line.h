#pragma once

#include <vector>

#include "command.h"

namespace bandwright::cli {

/// Runs the command that the arguments name, or prints the help or the version, and returns the exit
/// status. A mistake in the arguments is thrown as an Error.
int run_command_line(const std::vector<Command>& commands, int count, const char* const* arguments);

}  // namespace bandwright::cli
