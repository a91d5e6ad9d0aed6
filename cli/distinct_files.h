#pragma once

#include <filesystem>
#include <vector>

namespace bandwright::cli {

/// Throws if an output is also an input or another output: by name, through a link of either kind, or
/// because the shell has redirected "-" to it.
void require_distinct_files(const std::vector<std::filesystem::path>& inputs,
                            const std::vector<std::filesystem::path>& outputs);

}  // namespace bandwright::cli
