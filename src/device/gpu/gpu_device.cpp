#include "device/gpu/gpu_device.h"

#include <algorithm>
#include <utility>

#include "core/host_memory.h"
#include "core/threads.h"
#include "device/gpu/gpu_record.h"
#include "device/gpu/image_grid.h"
#include "device/gpu/kernel_arguments.h"
#include "device/gpu/line_arguments.h"
#include "device/gpu/transform_layout.h"

namespace bandwright::internal {
namespace {

// About 16 MB of output a chunk: some hundreds of microseconds on the bus, and quick to pin.
constexpr Index kChunkSamples = Index{1} << 22;

// Launches on chunks that stay in the second-level cache lose more between them than they gain.
constexpr Index kChunkPoints = Index{1} << 26;

struct GpuKernel final : Kernel {
  Pass pass;
  int lanes = 0;
  int tile = 1;
  Index round_groups = 0;
  std::unique_ptr<GpuFunction> function;
  Allocation twiddles;
};

GpuResources capped(GpuResources resources, const DeviceOptions& options) {
  if (options.max_local_bytes > 0)
    resources.local_bytes = std::min(resources.local_bytes, options.max_local_bytes);
  if (options.max_lanes > 0) resources.lanes = std::min(resources.lanes, options.max_lanes);
  return resources;
}

std::shared_ptr<SpareMemory> spares_within(Index memory_bytes) {
  constexpr Index kMostSpareBytes = Index{256} << 20;
  return std::make_shared<SpareMemory>(std::min(kMostSpareBytes, memory_bytes / 16));
}

TandemLimits tandem_limits(const GpuResources& resources) {
  if (resources.tandem_cache_bytes == 0) return {};
  // A multiprocessor's registers hold 128 KiB of points, which two links share.
  const Index lag_bytes = resources.speed.multiprocessors * (Index{64} << 10);
  // What passes from link to link shares the cache with what comes in and what goes out.
  return {.cache_bytes = resources.tandem_cache_bytes,
          .unit_bytes = resources.tandem_cache_bytes / 3 - lag_bytes,
          .lag_bytes = lag_bytes};
}

}  // namespace

Limits gpu_limits(const GpuResources& resources, int host_threads) {
  return {.float32 = transform_limits(Precision::float32, resources),
          .float64 = transform_limits(Precision::float64, resources),
          .host_threads = host_threads,
          .chunk_samples = kChunkSamples,
          .chunk_points = kChunkPoints,
          .memory_bytes = resources.memory_bytes,
          .speed = resources.speed,
          .tandem = tandem_limits(resources)};
}

void GpuQueue::launch(const Kernel& kernel, const Launch& launch) {
  const auto& own = dynamic_cast<const GpuKernel&>(kernel);
  const Grid grid = grid_for(own.pass, own.lanes, own.tile, launch);
  if (grid.groups == 0) return;
  const Memory extra = own.twiddles ? Memory{own.twiddles.get()} : launch.meters;
  dispatch(*own.function, grid.groups,
           {.buffers = {launch.input.memory, launch.output.memory, launch.routes, launch.terms,
                        launch.filters, extra},
            .values = std::as_bytes(std::span(&grid.arguments, 1))});
}

void GpuQueue::launch(const Kernel& kernel, const TransformLaunch& launch) {
  const auto& own = dynamic_cast<const GpuKernel&>(kernel);
  const LineArguments arguments = arguments_for(precision_of(own.pass), launch);
  dispatch(*own.function, divide_up(arguments.end_line, own.tile),
           {.buffers = {launch.input.first,
                        launch.output.first,
                        launch.input.imaginary,
                        launch.output.imaginary,
                        launch.tables,
                        {own.twiddles.get()}},
            .values = std::as_bytes(std::span(&arguments, 1))});
}

void GpuQueue::launch(const Kernel& kernel, const TandemLaunch& launch) {
  const auto& own = dynamic_cast<const GpuKernel&>(kernel);
  const auto& pass = std::get<TandemPass>(own.pass);
  const TandemArguments arguments = arguments_for(pass, launch);
  const Index rounds = arguments.units + (std::ssize(pass.links) - 1) * pass.lag;
  clear(launch.scratch, arguments.first_counter, arguments.units + 1);
  dispatch(*own.function, checked_groups(rounds * own.round_groups),
           {.buffers = {launch.scratch, launch.links.front().tables, {own.twiddles.get()}},
            .values = std::as_bytes(std::span(&arguments, 1))});
}

void GpuQueue::launch(const Kernel& kernel, const ImageLaunch& launch) {
  const auto& own = dynamic_cast<const GpuKernel&>(kernel);
  const ImageGrid grid = grid_for(own.pass, own.lanes, own.tile, launch);
  dispatch(
      *own.function, grid.groups,
      {.buffers =
           {launch.input, launch.output, launch.tables, launch.scratch, launch.meters, {own.twiddles.get()}},
       .values = std::as_bytes(std::span(&grid.arguments, 1))});
}

GpuDevice::GpuDevice(DeviceInfo info, GpuResources resources, const DeviceOptions& options, KernelCache cache,
                     std::string key_prefix)
    : info_(std::move(info)),
      resources_(capped(resources, options)),
      limits_(gpu_limits(resources_, threads_for(options.threads))),
      cache_(std::move(cache)),
      key_prefix_(std::move(key_prefix)),
      spares_{spares_within(resources.memory_bytes), spares_within(machine_memory())} {}

Allocation GpuDevice::borrow(MemoryKind kind, std::size_t bytes) {
  return spares_.at(static_cast<std::size_t>(kind))->lend(bytes, [&] { return Device::borrow(kind, bytes); });
}

std::shared_ptr<const Kernel> GpuDevice::compile(const Pass& pass) {
  const std::scoped_lock lock(mutex_);
  if (const auto* found = kernels_.find(pass)) return *found;

  const KernelSource source = specialise(pass, resources_);
  auto kernel = std::make_shared<GpuKernel>();
  kernel->pass = pass;
  kernel->lanes = source.lanes;
  kernel->tile = source.tile;
  kernel->round_groups = source.round_groups;
  kernel->function = build(source);
  if (info_.is_gpu && !std::exchange(is_remembered_, true))
    remember_gpu(cache_, {info_.id, info_.name, resources_, key_prefix_});
  if (!source.twiddles.empty()) {
    kernel->twiddles = allocate(source.twiddles.size());
    const std::unique_ptr<Queue> queue = make_queue({});
    queue->upload(source.twiddles, {kernel->twiddles.get()});
    queue->wait();
  }
  kernels_.insert(pass, kernel, source.twiddles.size());
  return kernel;
}

}  // namespace bandwright::internal
