// Pictures that an option names, which are read whole before any input is.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "image_work.h"

namespace bandwright::cli {

/// Throws if a file of that name and shape does not suit the option.
using ShapeCheck = std::function<void(const std::string& name, const internal::ImageInfo& info)>;

/// Its pixels are finite, and the memory holds a copy of them in doubles. Notes the file and its warnings in
/// the job.
internal::Image read_option_picture(const std::filesystem::path& path, std::string_view option,
                                    const ShapeCheck& check, const ImageArguments& image, ImageJob& job);

}  // namespace bandwright::cli
