#pragma once

#include <cstddef>
#include <memory>

#include "core/integers.h"

namespace bandwright::internal {

/// A cache line, and the widest vector.
constexpr std::size_t kAlignment = 64;

/// With any contents, and untouched.
std::shared_ptr<void> allocate_aligned(std::size_t bytes);

}  // namespace bandwright::internal
