// The seam between jobs and hardware. A device knows passes, and nothing of files or filters.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "bandwright/error.h"
#include "core/aligned_memory.h"
#include "plan/image_launch.h"
#include "plan/launch.h"
#include "plan/limits.h"
#include "plan/pass.h"
#include "plan/transform_launch.h"

namespace bandwright::internal {

struct DeviceInfo {
  std::string id;    ///< As `--device` takes it: "cpu", "cuda:0", "opencl:1".
  std::string name;  ///< The hardware's own name.
  std::string detail;
  bool is_gpu = false;
  std::uint32_t vendor = 0;  ///< A GPU's, as PCI numbers them.
  std::string driver;        ///< One card may show under several.
};

struct DeviceOptions {
  int threads = 0;  ///< To compute on the CPU, and to copy for a GPU; 0 is all that the process may use.
  /// For a GPU: plan as if it had no more than this. 0 leaves the device's own limit.
  std::size_t max_local_bytes = 0;
  int max_lanes = 0;
};

enum class MemoryKind : std::uint8_t {
  device,   ///< For passes.
  staging,  ///< On the host, and copied to and from the device at full speed.
};

/// A pass made ready for one device. Immutable, and so safe to launch from many queues at once.
class Kernel {
 public:
  Kernel() = default;
  Kernel(const Kernel&) = delete;
  Kernel& operator=(const Kernel&) = delete;
  virtual ~Kernel() = default;
};

/// Runs work in order, perhaps after the call has returned. For one thread at a time, which may be any.
/// Host memory given to a copy must stay until `wait()`. No call allocates,
/// so long as the kernels were compiled before the queue was made.
class Queue {
 public:
  static constexpr int kMarks = 4;

  Queue() = default;
  Queue(const Queue&) = delete;
  Queue& operator=(const Queue&) = delete;
  /// Waits for the work in hand.
  virtual ~Queue() = default;

  /// `offset` is in bytes, into the device's memory.
  void upload(std::span<const std::byte> from, Memory to, std::size_t offset = 0) {
    if (!from.empty()) copy_up(from, to, offset);
  }
  void download(Memory from, std::span<std::byte> to, std::size_t offset = 0) {
    if (!to.empty()) copy_down(from, to, offset);
  }
  virtual void launch(const Kernel& kernel, const Launch& launch) = 0;
  virtual void launch(const Kernel& kernel, const TransformLaunch& launch) = 0;
  virtual void launch(const Kernel& kernel, const ImageLaunch& launch) = 0;
  /// Only where the limits allow one.
  virtual void launch(const Kernel& /*kernel*/, const TandemLaunch& /*launch*/) {
    throw Error(ErrorCode::unsupported, "this device runs no passes in tandem");
  }
  /// Notes the time at which the queue gets here, under a mark below kMarks.
  virtual void record(int mark) = 0;
  /// Returns when all is done, and throws if any of it failed.
  virtual void wait() = 0;
  /// The time between two marks, after `wait()`.
  virtual double milliseconds(int from_mark, int to_mark) = 0;

 private:
  virtual void copy_up(std::span<const std::byte> from, Memory to, std::size_t offset) = 0;
  virtual void copy_down(Memory from, std::span<std::byte> to, std::size_t offset) = 0;
};

struct QueueOptions {
  /// On the CPU, compute on the calling thread alone: for callers that run a queue on each thread.
  bool single_threaded = false;
  /// On CUDA, use the caller's CUstream, in which null is the default stream. Other devices refuse it.
  std::optional<void*> cuda_stream;
};

/// How many kernels a device keeps for reuse, and how large their tables may be together.
constexpr std::size_t kCachedKernels = 128;
constexpr std::size_t kCachedKernelBytes = std::size_t{64} << 20;

/// Safe to use from many threads. It must outlive its allocations, kernels and queues.
class Device {
 public:
  Device() = default;
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  virtual ~Device() = default;

  [[nodiscard]] virtual const DeviceInfo& info() const = 0;
  [[nodiscard]] virtual const Limits& limits() const = 0;

  /// Memory for passes, with any contents. `bytes` may be 0.
  virtual Allocation allocate(std::size_t bytes) = 0;
  /// Host memory that copies to and from this device at full speed.
  virtual Allocation allocate_staging(std::size_t bytes) = 0;
  /// Either of those, for a while: the device keeps it for the next borrower, since pinning takes twenty
  /// times as long as a copy, and large aligned blocks fragment the heap. No work on it may be in hand when
  /// it is let go.
  virtual Allocation borrow(MemoryKind kind, std::size_t bytes) {
    return kind == MemoryKind::device ? allocate(bytes) : allocate_staging(bytes);
  }
  /// Whether the caller's host memory is known to be as good as staging memory.
  [[nodiscard]] virtual bool is_pinned(const void* /*address*/) const { return false; }
  /// The caller's own memory on this device. Throws if `address` is not that.
  virtual Memory wrap(const void* address) = 0;

  virtual std::shared_ptr<const Kernel> compile(const Pass& pass) = 0;
  virtual std::unique_ptr<Queue> make_queue(const QueueOptions& options) = 0;
};

}  // namespace bandwright::internal
