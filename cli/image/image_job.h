// What every image command does around its own work: check, read, explain or write, and report.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "device/device.h"
#include "files/image/image_file.h"
#include "image_options.h"
#include "image_result.h"

namespace bandwright::cli {

/// The work on one input, planned but not begun.
struct ImageWork {
  internal::ImageOutput output;
  Precision precision = Precision::float32;
  std::vector<std::string> passes;
  /// Gives the result, perhaps in the input's memory. Adds the times from `compile` to `download`, and the
  /// levels of any channels that it meters.
  std::function<internal::Image(internal::Image input, ImageMeasures& measures)> run;
};

/// The device outlives the work. Throws if the input's pixels, the output's type or the memory will not do.
using ImagePlanner = std::function<ImageWork(const internal::Image& input, internal::Device& device)>;

/// `files_read` are the inputs besides IN.
void run_image_job(const ImageArguments& arguments, const ImagePlanner& plan,
                   std::vector<std::filesystem::path> files_read = {});

}  // namespace bandwright::cli
