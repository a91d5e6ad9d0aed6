// Memory for sizes that a file dictates.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

namespace bandwright::internal {

/// Aligned for any vector, and untouched, so that a file which ends early has cost only what it held.
/// `bytes` is a double because a header's product may overflow. Throws, beginning with `subject`.
std::shared_ptr<std::byte> allocate_untouched(double bytes, std::string_view subject);

}  // namespace bandwright::internal
