#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <vector>

#include "core/integers.h"

namespace bandwright::internal {

/// A queue of frames from one thread to another, neither of which ever waits.
class FrameRing {
 public:
  FrameRing(Index frames, Index frame_bytes)
      : capacity_(frames), frame_bytes_(frame_bytes), bytes_(frames * frame_bytes) {}

  [[nodiscard]] Index held() const { return pushed_ - popped_; }
  [[nodiscard]] Index room() const { return capacity_ - held(); }

  /// No more than there is `room()` for.
  void push(const std::byte* frames, Index count) {
    const Index at = pushed_ % capacity_;
    const Index head = std::min(count, capacity_ - at);
    std::copy_n(frames, head * frame_bytes_, bytes_.data() + at * frame_bytes_);
    std::copy_n(frames + head * frame_bytes_, (count - head) * frame_bytes_, bytes_.data());
    pushed_ += count;
  }

  /// Takes as many as it holds, up to `most`, and returns the count.
  Index pop(std::byte* frames, Index most) {
    const Index count = std::min(most, held());
    const Index at = popped_ % capacity_;
    const Index head = std::min(count, capacity_ - at);
    std::copy_n(bytes_.data() + at * frame_bytes_, head * frame_bytes_, frames);
    std::copy_n(bytes_.data(), (count - head) * frame_bytes_, frames + head * frame_bytes_);
    popped_ += count;
    return count;
  }

 private:
  static_assert(std::atomic<Index>::is_always_lock_free);

  Index capacity_;
  Index frame_bytes_;
  std::vector<std::byte> bytes_;
  std::atomic<Index> pushed_ = 0;
  std::atomic<Index> popped_ = 0;
};

}  // namespace bandwright::internal
