// Which planes of a stack make a volume, for `--3d`.
#pragma once

#include <string>

#include "files/image/image.h"

namespace bandwright::cli {

/// A stack is blocks of `depth * interleaved` planes. In a block, plane z of volume i is the
/// (z * interleaved + i)th.
struct Volumes {
  internal::Index depth = 1;
  internal::Index interleaved = 1;  ///< The channels and time points that change faster than z.

  [[nodiscard]] internal::Index block() const { return depth * interleaved; }
};

/// Such as "5 time points of 2 channels".
std::string describe_axes(const internal::ImageInfo& info);

/// Along the axis Z, or else along the innermost axis that the file does not label. Throws if there is no
/// such axis, or it has one plane.
Volumes volumes_of(const std::string& name, const internal::ImageInfo& info);

}  // namespace bandwright::cli
