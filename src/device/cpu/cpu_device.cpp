#include "device/cpu/cpu_device.h"

#include <algorithm>
#include <fstream>
#include <mutex>

#include "core/aligned_memory.h"
#include "core/fail.h"
#include "core/host_memory.h"
#include "core/recent_cache.h"
#include "core/spare_memory.h"
#include "core/threads.h"
#include "device/cpu/cpu_kernel.h"
#include "device/cpu/cpu_queue.h"

namespace bandwright::internal {
namespace {

// A chunk this small is still in cache when it is written out.
constexpr Index kChunkSamples = Index{1} << 17;
constexpr Index kChunkPoints = Index{1} << 15;
// What one stream of a batch hands on to the next.
constexpr std::size_t kSpareBytesOfThread = std::size_t{16} << 20;
// One thread takes such a line about as quickly as two take its two passes.
constexpr int kLongestWholeLine = 1 << 16;
// A tile of such lines takes 4 MiB for each thread.
constexpr int kLongestImageLine = 1 << 15;

std::string processor_name() {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "CPU";
}

Limits limits_for(int threads) {
  const auto transforms = [&](Precision precision) {
    // A SpectralPass's shortest fills a square of the widest vectors, and its fast ones stay near a core's
    // second-level cache with their filters. A contiguous line takes two transpositions in one pass, and one
    // in two passes.
    return TransformLimits{.smallest = 256,
                           .largest_fast = (1 << 16) / bytes_of(precision),
                           .largest = 1 << 18,
                           .fast_row = (1 << 16) / bytes_of(precision),
                           .fast_column = 512,
                           .block_per_tap = 6,
                           .longest_line = 128,
                           .longest_mixed_line = 128,
                           .longest_column = 1024,
                           .longest_whole_line = kLongestWholeLine,
                           .lines_abreast = std::max(1, vector_bytes() / bytes_of(precision)),
                           .longest_image_line = kLongestImageLine,
                           .longest_mixed_image_line = kLongestImageLine};
  };
  return {.float32 = transforms(Precision::float32),
          .float64 = transforms(Precision::float64),
          .shares_host_memory = true,
          .threads = threads,
          .host_threads = threads,
          .chunk_samples = kChunkSamples,
          .chunk_points = kChunkPoints * threads,
          .memory_bytes = machine_memory()};
}

class CpuDevice final : public Device {
 public:
  explicit CpuDevice(int threads)
      : info_{.id = "cpu",
              .name = processor_name(),
              .detail = fmt::format("{} thread{}, {}", threads, threads == 1 ? "" : "s", instruction_set())},
        limits_(limits_for(threads)),
        pool_(threads) {}

  [[nodiscard]] const DeviceInfo& info() const override { return info_; }
  [[nodiscard]] const Limits& limits() const override { return limits_; }

  Allocation allocate(std::size_t bytes) override { return allocate_aligned(bytes); }
  Allocation allocate_staging(std::size_t bytes) override { return allocate_aligned(bytes); }
  Allocation borrow(MemoryKind /*kind*/, std::size_t bytes) override {
    return spares_->lend(std::max(bytes, aligned_size(bytes)), [&] { return allocate_aligned(bytes); });
  }
  Memory wrap(const void* address) override { return host_memory(address); }

  std::shared_ptr<const Kernel> compile(const Pass& pass) override {
    std::visit(
        [&](const auto& kind) {
          if constexpr (requires { kind.points; }) check_points(kind, limits_.transforms(kind.precision));
        },
        pass);
    const std::scoped_lock lock(mutex_);
    if (const auto* found = kernels_.find(pass)) return *found;
    auto kernel = std::visit(
        [](const auto& kind) -> std::shared_ptr<const CpuKernel> {
          if constexpr (requires { make_cpu_kernel(kind); }) return make_cpu_kernel(kind);
          fail(ErrorCode::unsupported, "the CPU has no such pass: {}", describe(kind));
        },
        pass);
    kernels_.insert(pass, kernel, kernel->table_bytes());
    scratch_bytes_ = std::max(scratch_bytes_, kernel->scratch_bytes());
    return kernel;
  }

  std::unique_ptr<Queue> make_queue(const QueueOptions& options) override {
    if (options.cuda_stream)
      fail(ErrorCode::invalid_argument, "a CUDA stream needs a CUDA device, not the CPU");
    const std::scoped_lock lock(mutex_);
    return make_cpu_queue(*this, pool_, options.single_threaded ? 1 : limits_.threads, scratch_bytes_);
  }

 private:
  DeviceInfo info_;
  Limits limits_;
  ThreadPool pool_;
  std::shared_ptr<SpareMemory> spares_ = std::make_shared<SpareMemory>(kSpareBytesOfThread * limits_.threads);
  std::mutex mutex_;
  RecentCache<Pass, std::shared_ptr<const CpuKernel>> kernels_{kCachedKernels, kCachedKernelBytes};
  std::size_t scratch_bytes_ = 0;  // The most that any of them needs.
};

}  // namespace

std::shared_ptr<Device> open_cpu_device(const DeviceOptions& options) {
  return std::make_shared<CpuDevice>(threads_for(options.threads));
}

}  // namespace bandwright::internal
