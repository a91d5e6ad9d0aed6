#include "files/memory.h"

#include "core/fail.h"

namespace bandwright::internal {

std::shared_ptr<std::byte> allocate_untouched(double bytes, std::string_view subject) {
  constexpr double kGibibyte = 1 << 30;
  // Linux grants more memory than it has, and kills the process that uses it.
  if (bytes > static_cast<double>(machine_memory())) {
    fail(ErrorCode::out_of_memory, "{} needs {:.1f} GiB of memory, but this machine has {:.1f} GiB", subject,
         bytes / kGibibyte, static_cast<double>(machine_memory()) / kGibibyte);
  }
  try {
    return std::static_pointer_cast<std::byte>(allocate_aligned(static_cast<std::size_t>(bytes)));
  } catch (const Error&) {
    fail(ErrorCode::out_of_memory, "{} needs {:.1f} GiB of memory, which the system refuses", subject,
         bytes / kGibibyte);
  }
}

}  // namespace bandwright::internal
