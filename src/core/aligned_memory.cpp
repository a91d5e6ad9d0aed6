#include "core/aligned_memory.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>

#include "core/fail.h"

namespace bandwright::internal {

Allocation allocate_aligned(std::size_t bytes) {
  // Huge pages spare the TLB, and are contiguous, so that they spread evenly over the caches' sets.
  constexpr std::size_t kHugePage = std::size_t{2} << 20;
  const bool huge = bytes >= kHugePage / 4;
  const std::size_t alignment = huge ? kHugePage : kAlignment;
  const std::size_t size = (std::max<std::size_t>(bytes, 1) + alignment - 1) / alignment * alignment;
  void* memory = size >= bytes ? std::aligned_alloc(alignment, size) : nullptr;
  if (memory == nullptr) fail(ErrorCode::out_of_memory, "cannot allocate {} bytes of memory", bytes);
  if (huge) madvise(memory, size, MADV_HUGEPAGE);  // Only advice: a refusal does no harm.
  return {memory, [](void* owned) { std::free(owned); }};
}

}  // namespace bandwright::internal
