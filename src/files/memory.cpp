#include "files/memory.h"

#include "core/aligned_memory.h"
#include "core/fail.h"
#include "core/host_memory.h"

namespace bandwright::internal {

std::shared_ptr<std::byte> allocate_untouched(double bytes, std::string_view subject) {
  require_host_memory(subject, bytes);
  try {
    return std::static_pointer_cast<std::byte>(allocate_aligned(static_cast<std::size_t>(bytes)));
  } catch (const Error& error) {
    fail(ErrorCode::out_of_memory, "{}: {}", subject, error.what());
  }
}

}  // namespace bandwright::internal
