#include "core/spare_memory.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "bandwright/error.h"

namespace bandwright::internal {

Allocation SpareMemory::lend(std::size_t bytes, const std::function<Allocation()>& allocate) {
  if (is_inherited()) return allocate();
  Spares lent = take(bytes);
  if (lent.empty()) {
    try {
      lent.push_back({allocate(), bytes});
    } catch (const Error& error) {
      if (error.code() != ErrorCode::out_of_memory || !free_all()) throw;
      lent.push_back({allocate(), bytes});
    }
  }
  void* const handle = lent.front().memory.get();
  return {handle, [owner = weak_from_this(), lent = std::move(lent)](void* /*handle*/) mutable {
            if (const auto spares = owner.lock()) spares->keep(lent);
            lent.clear();
          }};
}

SpareMemory::Spares SpareMemory::take(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  Spares taken;
  const auto found = std::ranges::find_if(
      spares_, [&](const Spare& spare) { return spare.bytes >= bytes && spare.bytes - bytes <= bytes / 4; });
  if (found == spares_.end()) return taken;
  bytes_ -= found->bytes;
  taken.splice(taken.end(), spares_, found);
  return taken;
}

/// Leaves in `returned` what is to be freed, which is slow, and so not done under the lock.
void SpareMemory::keep(Spares& returned) noexcept {
  constexpr std::size_t kMostSpares = 256;
  if (returned.front().bytes > most_bytes_ || is_inherited()) return;
  const std::scoped_lock lock(mutex_);
  bytes_ += returned.front().bytes;
  spares_.splice(spares_.begin(), returned);
  while (bytes_ > most_bytes_ || spares_.size() > kMostSpares) {
    bytes_ -= spares_.back().bytes;
    returned.splice(returned.end(), spares_, std::prev(spares_.end()));
  }
}

bool SpareMemory::free_all() {
  const std::scoped_lock lock(mutex_);
  bytes_ = 0;
  return !std::exchange(spares_, {}).empty();
}

}  // namespace bandwright::internal
