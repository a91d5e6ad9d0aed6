#include "files/memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "core/fail.h"

namespace bandwright::internal {
namespace {

constexpr Index kCacheLine = 64;
constexpr Index kHugePage = 2 << 20;
constexpr double kGibibyte = 1 << 30;

}  // namespace

Index machine_memory() { return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE); }

std::shared_ptr<std::byte> allocate_untouched(double bytes, std::string_view subject) {
  // Linux grants more memory than it has, and kills the process that uses it.
  const bool huge = bytes >= kHugePage;
  if (huge && bytes > static_cast<double>(machine_memory())) {
    fail(ErrorCode::out_of_memory, "{} needs {:.1f} GiB of memory, but this machine has {:.1f} GiB", subject,
         bytes / kGibibyte, static_cast<double>(machine_memory()) / kGibibyte);
  }
  const Index alignment = huge ? kHugePage : kCacheLine;
  const Index size = round_up(std::max<Index>(static_cast<Index>(bytes), 1), alignment);
  auto* memory = static_cast<std::byte*>(std::aligned_alloc(alignment, size));
  if (memory == nullptr) {
    fail(ErrorCode::out_of_memory, "{} needs {:.1f} GiB of memory, which the system refuses", subject,
         bytes / kGibibyte);
  }
  // Faulting in small pages takes longer than reading the file that fills them.
  if (huge) madvise(memory, size, MADV_HUGEPAGE);
  return {memory, [](std::byte* owned) { std::free(owned); }};
}

}  // namespace bandwright::internal
