#pragma once

#include <memory>

#include "device/side_stream.h"

namespace bandwright::internal {

/// In the primary context of "cuda:`index`".
std::unique_ptr<SideStream> open_cuda_side_stream(int index);

}  // namespace bandwright::internal
