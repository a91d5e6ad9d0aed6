#pragma once

#include <filesystem>
#include <string>

namespace bandwright::internal {

/// How a message names an input. Always one line.
std::string input_name(const std::filesystem::path& path);
std::string output_name(const std::filesystem::path& path);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

}  // namespace bandwright::internal
