// The values of the image commands' options.
#pragma once

#include <string_view>
#include <vector>

#include "bandwright/image_filter.h"
#include "calibration.h"
#include "image/periodic/notch.h"

namespace bandwright::cli {

/// A frequency ("0.125") or a period ("8px", "2um").
Cutoff parse_cutoff(std::string_view text);

/// Two cutoffs, in either order: "40px,3px".
std::vector<Cutoff> parse_band(std::string_view text);

/// 0 or more: "1.5", "1.5px" or "300nm".
Length parse_length(std::string_view text);

/// "FX,FY", then perhaps a radius, and then two reaches.
internal::Notch parse_notch(std::string_view text);

Edge parse_edge(std::string_view text);
PixelType parse_pixel_format(std::string_view text);

}  // namespace bandwright::cli
