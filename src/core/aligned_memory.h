#pragma once

#include <cstddef>
#include <memory>

#include "core/integers.h"

namespace bandwright::internal {

/// Owns memory, and frees it with the last copy. For a device's memory, `get()` is the handle.
using Allocation = std::shared_ptr<void>;

/// A cache line, and the widest vector.
constexpr std::size_t kAlignment = 64;

/// What a block of that size really takes, or less than `bytes` if that overflows.
std::size_t aligned_size(std::size_t bytes);

/// With any contents, and untouched.
Allocation allocate_aligned(std::size_t bytes);

}  // namespace bandwright::internal
