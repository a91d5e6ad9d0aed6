#pragma once

#include <cstddef>
#include <span>

#include "files/image/image.h"

namespace bandwright::cli {

/// Scales it from one full scale to the other, so that opaque stays opaque. The planes have one size and
/// the same channels, which need not include alpha.
void copy_alpha(std::span<const std::byte> from, const internal::ImageInfo& from_info,
                std::span<std::byte> to, const internal::ImageInfo& to_info);

}  // namespace bandwright::cli
