// The XML that makes a TIFF an OME-TIFF.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "files/image/image.h"

namespace bandwright::internal {

bool is_ome_description(std::string_view text);

struct OmeStack {
  StackAxes axes;
  Spacing spacing;
  std::vector<Index> pages;           ///< The directory of each plane, counted from 0.
  std::vector<std::string> warnings;  ///< Without the file's name.
};

/// For a file of that many `directories`, the first of which is like `page`. Throws, beginning with `name`,
/// unless the file holds all of one image.
OmeStack parse_ome(std::string_view text, std::string_view name, const ImageInfo& page, Index directories);

/// What `parse_ome` accepted, for a little-endian file that has the planes of `info` in order.
std::string updated_ome(std::string_view text, const ImageInfo& info, bool same_levels);

/// `axes` are among T, Z and C.
std::string new_ome(const ImageInfo& info, const StackAxes& axes, std::optional<double> frame_seconds);

}  // namespace bandwright::internal
