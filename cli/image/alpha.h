#pragma once

#include "files/image/image.h"

namespace bandwright::cli {

/// Scales it from one full scale to the other, so that opaque stays opaque. The pictures have one size and
/// the same channels, which need not include alpha.
void copy_alpha(const internal::Image& from, internal::Image& to);

}  // namespace bandwright::cli
