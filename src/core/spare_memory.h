#pragma once

#include <unistd.h>

#include <cstddef>
#include <functional>
#include <list>
#include <memory>
#include <mutex>

#include "core/aligned_memory.h"

namespace bandwright::internal {

/// Memory of one kind that borrowers have given back. Safe to use from many threads. In a forked child,
/// which may have inherited the lock held, it keeps nothing.
class SpareMemory : public std::enable_shared_from_this<SpareMemory> {
 public:
  explicit SpareMemory(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  /// A spare of about that size, or else the result of `allocate`. It comes back with its last copy.
  Allocation lend(std::size_t bytes, const std::function<Allocation()>& allocate);

 private:
  struct Spare {
    Allocation memory;
    std::size_t bytes = 0;
  };
  /// A list, so that one moves in and out without allocating.
  using Spares = std::list<Spare>;

  [[nodiscard]] bool is_inherited() const { return process_ != getpid(); }
  Spares take(std::size_t bytes);
  void keep(Spares& returned) noexcept;
  /// Returns whether there was any.
  bool free_all();

  std::size_t most_bytes_;
  pid_t process_ = getpid();
  std::mutex mutex_;
  Spares spares_;  // The most recent first.
  std::size_t bytes_ = 0;
};

}  // namespace bandwright::internal
