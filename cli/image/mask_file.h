// Pictures of a gain, for `--mask` and `--save-mask`.
#pragma once

#include <filesystem>
#include <memory>

#include "image/gains.h"
#include "image/periodic/grid_gains.h"
#include "image_work.h"

namespace bandwright::cli {

/// White is 1. Of a colour the darkest channel counts, and what is transparent lies over white. Notes the
/// file and its warnings in the job.
std::shared_ptr<const internal::DrawnGains> read_mask(const std::filesystem::path& path,
                                                      const ImageArguments& image, ImageJob& job);

/// Throws unless a mask can have that name.
void check_mask_type(const std::filesystem::path& path);

/// For the task's input. Throws if the file cannot hold those gains. With `keeps_mean`, frequency 0 is white.
SidePicture plan_saved_mask(const std::filesystem::path& path, const internal::Gains& gains, bool keeps_mean,
                            const ImageTask& task);

}  // namespace bandwright::cli
