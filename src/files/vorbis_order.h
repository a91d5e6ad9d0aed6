#pragma once

#include <span>

namespace bandwright::internal {

/// For frames of 3 to 8 channels in the order of Vorbis I, 4.3.9.
void reorder_as_wav(std::span<float> samples, int channels);

}  // namespace bandwright::internal
