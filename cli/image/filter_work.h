#pragma once

#include "image_work.h"

namespace bandwright::cli {

struct Filtering {
  SharedOperation operation;
  ImageOptions options;  ///< `missing` is what was asked for, and absent for the default.
  bool is_3d = false;
};

/// The one in `options`, or else the engine's default for the type that the output's file holds.
Tone tone_for(const ImageOperation& operation, const ImageOptions& options,
              const internal::ImageInfo& output);

/// Sends the colour channels of every plane or volume through the engine, and copies alpha.
ImageWork plan_filter(ImageTask& task, const Filtering& filtering);

}  // namespace bandwright::cli
