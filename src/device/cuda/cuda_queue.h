#pragma once

#include <memory>

#include "device/cuda/cuda_context.h"
#include "device/device.h"

namespace bandwright::internal {

/// A queue on the caller's stream if `options` gives one, else on a stream of its own.
std::unique_ptr<Queue> make_cuda_queue(std::shared_ptr<const CudaContext> context,
                                       const QueueOptions& options);

}  // namespace bandwright::internal
