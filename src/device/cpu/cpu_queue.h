#pragma once

#include <cstddef>
#include <memory>

#include "device/cpu/thread_pool.h"
#include "device/device.h"

namespace bandwright::internal {

/// `threads` is 1 or all the pool's. Each starts with `scratch_bytes`, and gets more if a kernel needs it.
std::unique_ptr<Queue> make_cpu_queue(Device& device, ThreadPool& pool, int threads,
                                      std::size_t scratch_bytes);

}  // namespace bandwright::internal
