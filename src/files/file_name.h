#pragma once

#include <filesystem>
#include <string>

namespace bandwright::internal {

/// How a message or a report names an input. It may hold any bytes, so whoever shows it must escape it.
std::string input_name(const std::filesystem::path& path);
std::string output_name(const std::filesystem::path& path);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path);

/// A pipe or a device with no extension to give its type: /dev/null, or the /dev/fd/63 of a shell's process
/// substitution.
bool is_untyped_stream(const std::filesystem::path& path);

}  // namespace bandwright::internal
