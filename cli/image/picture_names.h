// Which files of a folder are pictures, and what a batch calls their outputs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace bandwright::cli {

/// By its name or its contents, so that a damaged picture is reported and not skipped. Throws if only the
/// contents could tell, and they cannot be read.
bool seems_to_be_picture(const std::filesystem::path& path);

/// An `ExtensionCheck`.
void check_picture_extension(const std::string& extension, std::string_view text);

/// With `extension` in place of the name's own, which may have two parts, as in `.ome.tif`. Without one the
/// name stays, unless no picture can be written under it: then it becomes a TIFF, which holds any.
std::filesystem::path picture_output_name(std::filesystem::path name,
                                          const std::optional<std::string>& extension);

}  // namespace bandwright::cli
