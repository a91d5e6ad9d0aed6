// What CUDA and OpenCL share: turning passes into specialised kernel text, and launches into grids.
// A back end supplies only the calls that differ between the two drivers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "core/recent_cache.h"
#include "core/spare_memory.h"
#include "device/device.h"
#include "device/gpu/kernel_source.h"
#include "device/gpu/runtime/kernel_cache.h"

namespace bandwright::internal {

/// As a DeviceInfo's vendor.
constexpr std::uint32_t kNvidia = 0x10DE;

/// A loaded kernel, of the back end's own type. It may be dispatched from many threads at once.
class GpuFunction {
 public:
  GpuFunction() = default;
  GpuFunction(const GpuFunction&) = delete;
  GpuFunction& operator=(const GpuFunction&) = delete;
  virtual ~GpuFunction() = default;
};

/// Every kernel takes these: six pointers, of which any may be null, then one structure by value.
struct GpuArguments {
  std::array<Memory, 6> buffers;
  std::span<const std::byte> values;
};

class GpuQueue : public Queue {
 public:
  void launch(const Kernel& kernel, const Launch& launch) final;
  void launch(const Kernel& kernel, const TransformLaunch& launch) final;
  void launch(const Kernel& kernel, const ImageLaunch& launch) final;
  void launch(const Kernel& kernel, const TandemLaunch& launch) final;

 private:
  /// Runs `groups` work-groups, from 1 to 2^31 - 1, of the size that the function was built for.
  virtual void dispatch(const GpuFunction& function, Index groups, const GpuArguments& arguments) = 0;
  /// Zeroes that many words of 32 bits, from word `first`. Only a TandemPass needs it.
  virtual void clear(Memory /*memory*/, Index /*first*/, Index /*words*/) {
    throw Error(ErrorCode::unsupported, "this device runs no passes in tandem");
  }
};

Limits gpu_limits(const GpuResources& resources, int host_threads);

class GpuDevice : public Device {
 public:
  [[nodiscard]] const DeviceInfo& info() const final { return info_; }
  [[nodiscard]] const Limits& limits() const final { return limits_; }
  Allocation borrow(MemoryKind kind, std::size_t bytes) final;
  std::shared_ptr<const Kernel> compile(const Pass& pass) final;

 protected:
  /// `key_prefix` has all that determines a kernel's binary but its text.
  GpuDevice(DeviceInfo info, GpuResources resources, const DeviceOptions& options, KernelCache cache,
            std::string key_prefix);

  [[nodiscard]] const KernelCache& cache() const { return cache_; }
  [[nodiscard]] std::string key_of(const KernelSource& source) const { return key_prefix_ + source.text; }

  /// Drops the compiled kernels and the spare memory. A back end calls this before it releases its context.
  void release_all() {
    kernels_.clear();
    spares_ = {};
  }

 private:
  /// Compiles, or fetches from the disk cache, and loads.
  virtual std::unique_ptr<GpuFunction> build(const KernelSource& source) = 0;

  DeviceInfo info_;
  GpuResources resources_;
  Limits limits_;
  KernelCache cache_;
  std::string key_prefix_;
  std::array<std::shared_ptr<SpareMemory>, 2> spares_;  // By MemoryKind.
  std::mutex mutex_;
  bool is_remembered_ = false;
  RecentCache<Pass, std::shared_ptr<const Kernel>> kernels_{kCachedKernels, kCachedKernelBytes};
};

}  // namespace bandwright::internal
