// The options that the image commands share. They fill in their arguments, which must outlive them.
#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "bandwright/image_filter.h"
#include "batch_options.h"
#include "command.h"
#include "common_options.h"

namespace bandwright::cli {

struct ImageArguments {
  std::filesystem::path input;
  std::filesystem::path output;
  BatchArguments batch;
  std::optional<PixelType> format;
  std::optional<int> quality;
  CommonArguments common;
};

/// The files, batches, and the output's samples. IN and OUT stay empty if they are not given.
OptionGroup image_file_options(ImageArguments& arguments);
OptionGroup image_running_options(ImageArguments& arguments);

Option edge_option(ImageOptions& options, std::string_view default_name);
Option normalize_option(ImageOptions& options);
Option nan_option(ImageOptions& options);
Option volume_option(bool& is_3d);

}  // namespace bandwright::cli
