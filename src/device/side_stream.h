#pragma once

namespace bandwright::internal {

/// A CUDA stream of our own, which events keep in order with whichever stream a caller is using. So one plan
/// serves any stream, and outlives them all. No call waits on the host. For one thread at a time.
class SideStream {
 public:
  SideStream() = default;
  SideStream(const SideStream&) = delete;
  SideStream& operator=(const SideStream&) = delete;
  virtual ~SideStream() = default;

  /// For `QueueOptions::cuda_stream`.
  [[nodiscard]] virtual void* handle() const = 0;
  /// Our later work follows what is on `theirs` now.
  virtual void follow(void* theirs) = 0;
  /// Their later work follows what is on ours now.
  virtual void precede(void* theirs) = 0;
};

}  // namespace bandwright::internal
