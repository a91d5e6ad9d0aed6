#pragma once

#include <cstddef>
#include <span>

namespace bandwright::internal {

/// Where interleaved frames go. Calls never overlap, but may come from different threads.
class Sink {
 public:
  Sink() = default;
  Sink(const Sink&) = delete;
  Sink& operator=(const Sink&) = delete;
  /// Without `finish()`, leaves nothing behind.
  virtual ~Sink() = default;

  /// Takes whole frames, and blocks while the reader of a pipe is behind.
  virtual void write(std::span<const std::byte> frames) = 0;

  /// Completes the output and makes it appear.
  virtual void finish() = 0;
};

}  // namespace bandwright::internal
