// The values of the image commands' options.
#pragma once

#include <string_view>
#include <utility>

#include "bandwright/image_filter.h"

namespace bandwright::cli {

/// In cycles per pixel, from a frequency ("0.125") or a period ("8px").
double parse_cutoff(std::string_view text);

/// Two cutoffs, in either order: "40px,3px".
std::pair<double, double> parse_band(std::string_view text);

/// In pixels: "1.5" or "1.5px".
double parse_sigma(std::string_view text);

Edge parse_edge(std::string_view text);
PixelType parse_pixel_format(std::string_view text);

}  // namespace bandwright::cli
