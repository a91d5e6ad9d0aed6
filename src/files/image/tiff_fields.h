// The tags of the TIFFs that we write.
#pragma once

#include <tiff.h>

#include <map>
#include <string>
#include <vector>

#include "files/image/image.h"

namespace bandwright::internal {

constexpr Index kLargestTiffLong = 0xFFFF'FFFF;

struct TiffField {
  TIFFDataType type;
  Index count;
  std::string bytes;
};

/// By tag, which is the order that a directory must have.
using TiffFields = std::map<int, TiffField>;

TiffField tiff_integers(TIFFDataType type, const std::vector<Index>& values);

/// Those that every page has, its strips aside.
TiffFields common_fields(const ImageInfo& info);
/// Those and the ones that are written once, since they may be longer than a plane.
TiffFields first_fields(const ImageInfo& info);

}  // namespace bandwright::internal
