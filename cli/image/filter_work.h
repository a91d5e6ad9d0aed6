#pragma once

#include <variant>

#include "image/gains.h"
#include "image_job.h"

namespace bandwright::cli {

/// Sends the colour channels of every plane through the engine, and copies alpha.
ImagePlanner filter_planner(const ImageArguments& arguments, std::variant<internal::Gains, Sobel> operation,
                            const ImageOptions& options);

}  // namespace bandwright::cli
