// The JSON in which Python's tifffile notes an array's shape, such as
// {"shape": [2, 3, 64, 64], "axes": "TZYX"}.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "files/image/image.h"

namespace bandwright::internal {

/// Nothing unless `text` describes the planes of `info`, in any arrangement.
std::optional<StackAxes> tifffile_axes(std::string_view text, const ImageInfo& info, bool is_planar);

bool is_tifffile_description(std::string_view text);

/// Whether it names one of its axes S, for the samples of a pixel.
bool names_samples(std::string_view text);

/// Whether it has more than a shape and axes.
bool has_own_keys(std::string_view text);

std::string new_tifffile_description(const ImageInfo& info);

}  // namespace bandwright::internal
