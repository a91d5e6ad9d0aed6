#include "device/cpu/cpu_device.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <fstream>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "core/fail.h"
#include "device/cpu/aligned_memory.h"
#include "device/cpu/cpu_kernel.h"
#include "device/cpu/thread_pool.h"

namespace bandwright::internal {
namespace {

// The shortest fills a square of the widest vectors. The fast ones, with their filters, stay near a
// core's second-level cache.
constexpr TransformLimits kSingleLimits{.smallest = 256, .largest_fast = 1 << 14, .largest = 1 << 18};
constexpr TransformLimits kDoubleLimits{.smallest = 256, .largest_fast = 1 << 13, .largest = 1 << 18};
// A chunk this small is still in cache when it is written out.
constexpr Index kChunkSamples = Index{1} << 17;
// Below this, waking another thread takes longer than the work.
constexpr Index kSamplesWorthSharing = Index{1} << 14;

std::string processor_name() {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    const std::size_t colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return "CPU";
}

/// Does each piece of work at once, so there is never any to wait for.
class CpuQueue final : public Queue {
 public:
  CpuQueue(ThreadPool& pool, int threads, std::size_t scratch_bytes)
      : pool_(pool), scratch_(static_cast<std::size_t>(threads)) {
    reserve(scratch_bytes);
    if (threads > 1) pool_.start();
  }

  void upload(std::span<const std::byte> from, Memory to) override {
    std::ranges::copy(from, static_cast<std::byte*>(to.handle));
  }

  void download(Memory from, std::span<std::byte> to) override {
    std::copy_n(static_cast<const std::byte*>(from.handle), to.size(), to.begin());
  }

  void launch(const Kernel& kernel, const Launch& launch) override {
    const auto& own = dynamic_cast<const CpuKernel&>(kernel);
    reserve(own.scratch_bytes());
    const Index items = own.items(launch);
    const auto run_item = [&](Index item, int thread) { own.run(launch, item, scratch_[thread].get()); };
    if (scratch_.size() > 1 && items > 1 && launch.lines * launch.frames.count >= kSamplesWorthSharing) {
      pool_.for_each(items, run_item);
    } else {
      for (Index item = 0; item < items; ++item) run_item(item, 0);
    }
  }

  void record(int mark) override { marks_.at(mark) = std::chrono::steady_clock::now(); }
  void wait() override {}

  double milliseconds(int from_mark, int to_mark) override {
    return std::chrono::duration<double, std::milli>(marks_.at(to_mark) - marks_.at(from_mark)).count();
  }

 private:
  void reserve(std::size_t bytes) {
    if (bytes <= scratch_bytes_) return;
    for (Allocation& scratch : scratch_) scratch = allocate_aligned(bytes);
    scratch_bytes_ = bytes;
  }

  ThreadPool& pool_;
  std::vector<Allocation> scratch_;  // One for each thread.
  std::size_t scratch_bytes_ = 0;
  std::array<std::chrono::steady_clock::time_point, kMarks> marks_;
};

class CpuDevice final : public Device {
 public:
  explicit CpuDevice(int threads)
      : info_{.id = "cpu",
              .name = processor_name(),
              .detail = fmt::format("{} thread{}, {}", threads, threads == 1 ? "" : "s", instruction_set())},
        limits_{.float32 = kSingleLimits,
                .float64 = kDoubleLimits,
                .shares_host_memory = true,
                .threads = threads,
                .chunk_samples = kChunkSamples},
        pool_(threads) {}

  [[nodiscard]] const DeviceInfo& info() const override { return info_; }
  [[nodiscard]] const Limits& limits() const override { return limits_; }

  Allocation allocate(std::size_t bytes) override { return allocate_aligned(bytes); }
  Allocation allocate_staging(std::size_t bytes) override { return allocate_aligned(bytes); }
  Memory wrap(const void* address) override { return host_memory(address); }

  std::shared_ptr<const Kernel> compile(const Pass& pass) override {
    if (const auto* spectral = std::get_if<SpectralPass>(&pass)) {
      check_points(*spectral, limits_.transforms(spectral->precision));
    }
    const std::scoped_lock lock(mutex_);
    std::shared_ptr<const CpuKernel>& kernel = kernels_[pass];
    if (!kernel) kernel = std::visit([](const auto& kind) { return make_cpu_kernel(kind); }, pass);
    scratch_bytes_ = std::max(scratch_bytes_, kernel->scratch_bytes());
    return kernel;
  }

  std::unique_ptr<Queue> make_queue(const QueueOptions& options) override {
    if (options.cuda_stream)
      fail(ErrorCode::invalid_argument, "a CUDA stream needs a CUDA device, not the CPU");
    const std::scoped_lock lock(mutex_);
    return std::make_unique<CpuQueue>(pool_, options.single_threaded ? 1 : limits_.threads, scratch_bytes_);
  }

 private:
  DeviceInfo info_;
  Limits limits_;
  ThreadPool pool_;
  std::mutex mutex_;
  std::unordered_map<Pass, std::shared_ptr<const CpuKernel>, PassHash> kernels_;
  std::size_t scratch_bytes_ = 0;  // The most that any of them needs.
};

}  // namespace

std::shared_ptr<Device> open_cpu_device(const DeviceOptions& options) {
  constexpr int kMostThreads = 4096;
  if (options.threads < 0 || options.threads > kMostThreads) {
    fail(ErrorCode::invalid_argument, "cannot use {} threads; give from 1 to {}", options.threads,
         kMostThreads);
  }
  return std::make_shared<CpuDevice>(options.threads > 0 ? options.threads : available_threads());
}

}  // namespace bandwright::internal
