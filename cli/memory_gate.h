#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace bandwright::cli {

/// Keeps the memory that several threads use at once within a budget, by making them wait their turn.
class MemoryGate {
 public:
  /// Bytes of the budget, held for as long as it lives. A thread may hold only one at a time.
  class Share {
   public:
    /// Waits until they are free. More than the budget is granted once all of it is.
    Share(MemoryGate& gate, double bytes);
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;
    ~Share();

   private:
    MemoryGate& gate_;
    std::int64_t bytes_;
  };

  explicit MemoryGate(std::int64_t budget) : budget_(budget), free_(budget) {}

  /// How many shares of that size fit at once.
  [[nodiscard]] double room_for(double bytes) const { return static_cast<double>(budget_) / bytes; }

 private:
  const std::int64_t budget_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::int64_t free_;
  // First come, first served, so that small shares cannot starve a large one.
  std::uint64_t tickets_ = 0;
  std::uint64_t served_ = 0;
};

}  // namespace bandwright::cli
