#include "run/sound_crew.h"

#include <algorithm>

#include "core/host_memory.h"
#include "run/device_memory.h"

namespace bandwright::internal {
namespace {

// One uploads, one computes and one downloads, and the fourth keeps the bus busy while a thread wakes.
constexpr Index kGpuSeats = 4;
// One reads, one computes and one writes.
constexpr Index kStages = 3;
// More than this only wait for the writer, or for memory.
constexpr Index kMostThreads = 16;
constexpr Index kCpuBytes = Index{96} << 20;
constexpr Index kPinnedBytes = Index{192} << 20;
// With a spare slot, a thread that is ahead of the writer goes on to another chunk.
constexpr Index kSpareBytes = Index{16} << 20;
// A quick device needs many, to go on while a slow one has the oldest chunk.
constexpr Index kSharingBytes = Index{128} << 20;
// Below this, waking other threads for a chunk takes longer than the work.
constexpr Index kSamplesWorthSharing = Index{1} << 14;

Crew crew_for(const Limits& limits, const ChunkSize& size, const SoundDemand& demand, Index most_threads) {
  const auto footprint = static_cast<Index>(size.footprint());
  const auto slot_bytes = static_cast<Index>(size.slot_bytes());
  Index seats = std::min(most_threads, std::clamp<Index>(kCpuBytes / footprint, 2, kMostThreads));
  Index threads = seats;
  if (limits.shares_host_memory) {
    // Where few chunks fit in memory, all threads work on one, rather than most of them on none.
    if (most_threads == limits.threads && 2 * seats <= std::min(most_threads, kMostThreads)) {
      seats = 1;
      threads = kStages;
    }
  } else {
    const Index affordable = std::max<Index>(2, kPinnedBytes / slot_bytes);
    seats = std::clamp<Index>(limits.memory_bytes / 4 / footprint, 1, std::min(kGpuSeats, affordable));
    threads =
        std::max<Index>(seats, demand.is_staged ? std::min({most_threads, affordable, kMostThreads}) : 2);
  }
  const Index spares = demand.is_shared ? std::clamp<Index>(kSharingBytes / slot_bytes, 1, 2 * threads)
                                        : std::min<Index>(kSpareBytes / slot_bytes, 2);
  if (2 * (threads + spares) * slot_bytes + 2 * seats * footprint > machine_memory()) return {};
  const Index chunks =
      demand.frames ? std::max<Index>(1, divide_up(*demand.frames, size.frames)) : threads + spares;
  const auto needed = [&](Index count) { return static_cast<int>(std::min(count, chunks)); };
  return {.seats = needed(seats), .threads = needed(threads), .slots = needed(threads + spares)};
}

}  // namespace

SoundCrew::SoundCrew(const Program& program, const ChunkSize& size, const SoundDemand& demand)
    : program_(program), size_(size) {
  const Limits& limits = program.device().limits();
  const bool is_limited = demand.threads > 0 && demand.threads < limits.host_threads;
  crew_ = crew_for(limits, size, demand, is_limited ? demand.threads : limits.host_threads);
  has_helpers_ = !is_limited && crew_.seats < limits.threads &&
                 size.frames * std::max(size.schedule.inputs, size.schedule.outputs) >= kSamplesWorthSharing;
  const auto slot_bytes = static_cast<double>(size.slot_bytes());
  require_job_memory(describe_job(size.schedule), program.device(),
                     {.arrays = slot_bytes, .scratch = static_cast<double>(size.footprint()) - slot_bytes});
  workers_.resize(crew_.seats);
}

ChunkWorker& SoundCrew::worker(const Seat& seat) {
  std::unique_ptr<ChunkWorker>& worker = workers_[seat.index];
  // A queue with helpers holds scratch for each, and they serve one queue at a time, so only one gets them.
  if (!worker)
    worker = std::make_unique<ChunkWorker>(program_, size_,
                                           QueueOptions{.single_threaded = seat.index > 0 || !has_helpers_});
  return *worker;
}

}  // namespace bandwright::internal
