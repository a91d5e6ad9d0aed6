#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <thread>

namespace bandwright::internal {

/// Lets threads through one at a time, in the order of their tickets 0, 1, 2, ...
class Turnstile {
 public:
  /// Returns false if it was closed first.
  [[nodiscard]] bool wait_for(std::uint32_t ticket) {
    // The next in line stays awake for a while: waking takes a good part of a turn, and turns are the
    // critical path.
    auto awake_until = Clock::time_point::min();
    for (std::uint32_t turn = turn_; !closed_ && turn != ticket; turn = turn_) {
      const bool is_next = ticket - turn == 1;
      if (is_next && awake_until == Clock::time_point::min()) awake_until = Clock::now() + kAwake;
      if (is_next && Clock::now() < awake_until) {
        std::this_thread::yield();
      } else {
        turn_.wait(turn);
      }
    }
    return !closed_;
  }

  void next() {
    ++turn_;
    turn_.notify_all();
  }

  void close() {
    closed_ = true;
    next();
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::microseconds kAwake{500};

  std::atomic<std::uint32_t> turn_ = 0;  // 32 bits, on which the system can wait directly. It may wrap.
  std::atomic<bool> closed_ = false;
};

}  // namespace bandwright::internal
