#pragma once

#include <filesystem>
#include <string_view>

namespace bandwright::internal {

/// Writes `text` whole or not at all.
void write_text_file(const std::filesystem::path& path, std::string_view text);

}  // namespace bandwright::internal
