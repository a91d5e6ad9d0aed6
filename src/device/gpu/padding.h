#pragma once

#include "device/gpu/transform_layout.h"

namespace bandwright::internal {

/// Sets the pitches of a layout in natural order, and its local memory, to those with the fewest bank
/// conflicts that fit in `most_bytes`. The lines fit unpadded.
void pad_rows(TransformLayout& layout, Precision precision, std::size_t most_bytes);

}  // namespace bandwright::internal
