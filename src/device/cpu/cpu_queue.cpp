#include "device/cpu/cpu_queue.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <vector>

#include "device/cpu/cpu_kernel.h"

namespace bandwright::internal {
namespace {

// Below this, waking another thread takes longer than the work.
constexpr Index kSamplesWorthSharing = Index{1} << 14;

/// Does each piece of work at once, so there is never any to wait for.
class CpuQueue final : public Queue {
 public:
  CpuQueue(Device& device, ThreadPool& pool, int threads, std::size_t scratch_bytes)
      : device_(device), pool_(pool), scratch_(static_cast<std::size_t>(threads)) {
    reserve(scratch_bytes);
    if (threads > 1) pool_.start();
  }

  void launch(const Kernel& kernel, const Launch& launch) override {
    run_items(kernel, launch, launch.lines * launch.frames.count);
  }

  void launch(const Kernel& kernel, const ImageLaunch& launch) override {
    const ImageGeometry& geometry = launch.geometry;
    run_items(kernel, launch, geometry.planes * geometry.input.height * geometry.input.width);
  }

  void launch(const Kernel& kernel, const TransformLaunch& launch) override {
    const auto& own = static_cast<const LineKernel&>(kernel);
    reserve(own.scratch_bytes());
    const Span tiles{0, own.tiles(launch)};
    if (scratch_.size() == 1 || tiles.count * own.tile_points() < 2 * kSamplesWorthSharing) {
      own.run(launch, tiles, scratch_.front().get());
      return;
    }
    // Long runs of tiles, so that each thread reads neighbouring memory; but a few for each thread.
    const Index run = std::max(divide_up(kSamplesWorthSharing / 2, own.tile_points()),
                               tiles.count / (8 * std::ssize(scratch_)));
    pool_.for_each(divide_up(tiles.count, run), [&](Index item, int thread) {
      own.run(launch, intersect({item * run, run}, tiles), scratch_[thread].get());
    });
  }

  void record(int mark) override { marks_.at(mark) = std::chrono::steady_clock::now(); }
  void wait() override {}

  double milliseconds(int from_mark, int to_mark) override {
    return std::chrono::duration<double, std::milli>(marks_.at(to_mark) - marks_.at(from_mark)).count();
  }

 private:
  void copy_up(std::span<const std::byte> from, Memory to, std::size_t offset) override {
    std::ranges::copy(from, static_cast<std::byte*>(to.handle) + offset);
  }

  void copy_down(Memory from, std::span<std::byte> to, std::size_t offset) override {
    std::copy_n(static_cast<const std::byte*>(from.handle) + offset, to.size(), to.begin());
  }

  template <class Arguments>
  void run_items(const Kernel& kernel, const Arguments& launch, Index samples) {
    const auto& own = static_cast<const ItemKernel<Arguments>&>(kernel);
    reserve(own.scratch_bytes());
    const Index items = own.items(launch);
    const auto run_item = [&](Index item, int thread) { own.run(launch, item, scratch_[thread].get()); };
    if (scratch_.size() > 1 && items > 1 && samples >= kSamplesWorthSharing) {
      pool_.for_each(items, run_item);
    } else {
      for (Index item = 0; item < items; ++item) run_item(item, 0);
    }
  }

  void reserve(std::size_t bytes) {
    if (bytes <= scratch_bytes_) return;
    for (Allocation& scratch : scratch_) scratch = device_.borrow(MemoryKind::device, bytes);
    scratch_bytes_ = bytes;
  }

  Device& device_;
  ThreadPool& pool_;
  std::vector<Allocation> scratch_;  // One for each thread.
  std::size_t scratch_bytes_ = 0;
  std::array<std::chrono::steady_clock::time_point, kMarks> marks_;
};

}  // namespace

std::unique_ptr<Queue> make_cpu_queue(Device& device, ThreadPool& pool, int threads,
                                      std::size_t scratch_bytes) {
  return std::make_unique<CpuQueue>(device, pool, threads, scratch_bytes);
}

}  // namespace bandwright::internal
