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
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define BANDWRIGHT_CLANG_ASAN
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(BANDWRIGHT_CLANG_ASAN)
constexpr std::size_t kSlack = 0;
#else
constexpr std::size_t kSlack = kAlignment;
#endif

std::size_t alignment_for(std::size_t bytes) { return bytes >= kHugePage / 4 ? kHugePage : kAlignment; }

}  // namespace

std::size_t aligned_size(std::size_t bytes) {
  const std::size_t alignment = alignment_for(bytes);
  return (std::max<std::size_t>(bytes, 1) + alignment - 1) / alignment * alignment;
}

Allocation allocate_aligned(std::size_t bytes) {
  const std::size_t alignment = alignment_for(bytes);
  const bool huge = alignment == kHugePage;
  const std::size_t size = aligned_size(bytes);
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
