#include "core/aligned_memory.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <new>

#include "core/fail.h"

namespace bandwright::internal {
namespace {

// Huge pages spare the TLB, and are contiguous, so that they spread evenly over the caches' sets.
constexpr std::size_t kHugePage = std::size_t{2} << 20;

// glibc's aligned_alloc seeks more room than it gives, so it may never reuse a freed block of the same size,
// and a batch grows with each file. But slack would hide an overflow from AddressSanitizer.
#ifdef __SANITIZE_ADDRESS__
constexpr std::size_t kSlack = 0;
#else
constexpr std::size_t kSlack = kAlignment;
#endif

}  // namespace

Allocation allocate_aligned(std::size_t bytes) {
  const bool huge = bytes >= kHugePage / 4;
  const std::size_t alignment = huge ? kHugePage : kAlignment;
  const std::size_t size = (std::max<std::size_t>(bytes, 1) + alignment - 1) / alignment * alignment;
  const std::size_t slack = huge ? 0 : kSlack;
  std::size_t room = size + slack;
  void* block = nullptr;
  if (size >= bytes)
    block = slack > 0 ? operator new(room, std::nothrow) : std::aligned_alloc(alignment, room);
  if (block == nullptr) fail(ErrorCode::out_of_memory, "cannot allocate {} bytes of memory", bytes);
  if (huge) madvise(block, size, MADV_HUGEPAGE);  // Only advice: a refusal does no harm.
  void* memory = block;
  return {std::align(alignment, size, memory, room),
          [block, slack](void* /*memory*/) { slack > 0 ? operator delete(block) : std::free(block); }};
}

}  // namespace bandwright::internal
