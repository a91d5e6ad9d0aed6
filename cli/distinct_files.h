#pragma once

#include <filesystem>
#include <vector>

namespace bandwright::cli {

/// Throws if an output is also an input or another output: by name, through a link of either kind, or
/// because the shell has redirected "-" to it.
void require_distinct_files(const std::vector<std::filesystem::path>& inputs,
                            const std::vector<std::filesystem::path>& outputs);

/// Whether writing to `path` reaches what descriptor 1 is open on: "-", /dev/stdout, or any other name for
/// it.
bool is_standard_output(const std::filesystem::path& path);

}  // namespace bandwright::cli
