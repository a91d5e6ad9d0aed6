// A file's calibration, and lengths and cutoffs that may be in its units.
#pragma once

#include <string>
#include <string_view>

#include "files/image/image.h"

namespace bandwright::cli {

/// As it was typed, and so before any file's calibration is known.
struct Length {
  double amount = 0;
  bool is_calibrated = false;  ///< In micrometres, and not in pixel widths.
  std::string text;
};

struct Cutoff {
  double frequency = 0;
  bool is_calibrated = false;  ///< In cycles per micrometre, and not per pixel.
  std::string text;
};

/// The file's spacing, with `y` wherever there is an `x`. 72 and 96 dots per inch are what programs write
/// when they know nothing, so they are left out.
internal::Spacing calibration_of(const internal::ImageInfo& info);

/// In micrometres. Throws if the file does not say, naming it and the value that needs it.
double pixel_width_for(std::string_view value, const std::string& name, const internal::ImageInfo& info);

/// In pixel widths.
double in_pixels(const Length& length, const std::string& name, const internal::ImageInfo& info);

}  // namespace bandwright::cli
