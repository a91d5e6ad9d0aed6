#include "chunk_stream.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "core/host_memory.h"
#include "core/stopwatch.h"
#include "files/memory.h"
#include "pixel_check.h"
#include "progress_bar.h"

namespace bandwright::cli {
namespace {

using namespace internal;

constexpr Index kChunkSamples = Index{1} << 22;
/// Each plane has meters and summaries, which would outweigh planes of a few pixels.
constexpr Index kMostPlanes = Index{1} << 14;
/// One for each of reading, computing and writing, but no more than fit in these bytes.
constexpr Index kMostSlots = 3;
constexpr double kSlotsBytes = 256 << 20;
/// A quick device needs more, to go on while a slow one has the oldest chunk.
constexpr double kMostSharingSlots = 32;
constexpr double kSharingBytes = 512 << 20;

class PlaneStream final : public ChunkedJob {
 public:
  PlaneStream(ImageTask& task, const Team& team, const Chunking& chunking, const ChunkPass& pass,
              std::function<void(double share)> show)
      : task_(task),
        info_(task.input.info()),
        team_(team),
        chunking_(chunking),
        pass_(pass),
        show_(std::move(show)) {}

  [[nodiscard]] std::optional<Index> work() const override { return info_.samples(); }

  Crew prepare(internal::Device& device) override {
    const int slots = chunking_.slots;
    Crew crew{.seats = std::min(pass_.prepare ? pass_.prepare(device) : 1, slots),
              .threads = slots,
              .slots = slots};
    if (!team_.is_shared()) return crew;
    // A chunk that waited for the CPU's one seat would be late for the others.
    if (device.limits().shares_host_memory) crew.threads = 1;
    crew.slots = chunking_.sharing_slots();
    return crew;
  }

  std::unique_ptr<Slot> make_slot(internal::Device& device) override {
    return std::make_unique<Planes>(*this, device);
  }

 private:
  class Planes final : public Slot {
   public:
    // Pinning memory pays only if it is used again.
    Planes(PlaneStream& stream, internal::Device& device)
        : stream_(stream),
          chunking_(stream.chunking_),
          is_pinned_(chunking_.count > chunking_.slots && !device.limits().shares_host_memory),
          input_(allocate(device, chunking_.input_plane_bytes)),
          output_(chunking_.output_plane_bytes > 0 ? allocate(device, chunking_.output_plane_bytes)
                                                   : nullptr) {}

    Index read() override {
      const Span planes = intersect({stream_.next_plane_, chunking_.planes}, {0, stream_.info_.planes()});
      if (planes.count == 0) return 0;
      stream_.next_plane_ = planes.end();
      const auto planes_in = [&](const Allocation& memory, Index plane_bytes) {
        return std::span(static_cast<std::byte*>(memory.get()), planes.count * plane_bytes);
      };
      const std::span<std::byte> input = planes_in(input_, chunking_.input_plane_bytes);
      chunk_ = {.first_plane = planes.first,
                .planes = planes.count,
                .input = input,
                .output = output_ ? planes_in(output_, chunking_.output_plane_bytes) : input,
                .is_pinned = is_pinned_,
                .progress = stream_.follower(planes.count)};
      is_spoilt_ = false;
      stream_.fill(chunk_);
      if (stream_.pass_.inspect) stream_.pass_.inspect(chunk_);
      return planes.count * (stream_.info_.samples() / stream_.info_.planes());
    }

    void compute(const Seat& seat) override {
      if (std::exchange(is_spoilt_, true)) stream_.fill(chunk_);
      stream_.pass_.compute(chunk_, seat);
      if (chunk_.progress) chunk_.progress(1);
    }

    void deliver() override {
      ImageMeasures& measures = stream_.task_.measures;
      add_times(measures.times_ms, chunk_.measures.times_ms);
      measures.plans += chunk_.measures.plans;
      if (stream_.pass_.collect) stream_.pass_.collect(chunk_);
      // An encoder may want the memory.
      if (chunk_.first_plane + chunk_.planes == stream_.info_.planes() && output_) input_.reset();
      if (stream_.pass_.deliver) stream_.pass_.deliver(chunk_.output);
    }

   private:
    Allocation allocate(internal::Device& device, Index plane_bytes) const {
      const Index bytes = chunking_.planes * plane_bytes;
      if (is_pinned_) return device.borrow(MemoryKind::staging, bytes);
      return allocate_untouched(static_cast<double>(bytes),
                                describe_image(stream_.task_.input.name(), stream_.info_));
    }

    PlaneStream& stream_;
    const Chunking& chunking_;
    bool is_pinned_;
    Allocation input_;
    Allocation output_;
    Chunk chunk_;
    bool is_spoilt_ = false;  // A device that failed may have written over the input.
  };

  void fill(Chunk& chunk) {
    const Stopwatch reading;
    {
      const std::scoped_lock lock(reading_);
      task_.input.read(chunk.first_plane, chunk.planes, chunk.input);
    }
    chunk.has_missing = has_missing_pixels(chunk.input, info_);
    chunk.measures.times_ms.read += reading.milliseconds();
  }

  /// For one chunk's `progress`.
  std::function<void(double)> follower(Index planes) {
    if (!show_) return nullptr;
    return [this, planes, told = 0.0](double share) mutable {
      const std::scoped_lock lock(showing_);
      planes_done_ += (share - std::exchange(told, share)) * static_cast<double>(planes);
      show_(planes_done_ / static_cast<double>(info_.planes()));
    };
  }

  ImageTask& task_;
  const ImageInfo& info_;
  const Team& team_;
  const Chunking& chunking_;
  const ChunkPass& pass_;
  std::function<void(double share)> show_;
  Index next_plane_ = 0;
  std::mutex reading_;
  std::mutex showing_;
  double planes_done_ = 0;
};

}  // namespace

double Chunking::chunk_bytes() const {
  return static_cast<double>(planes) *
         (static_cast<double>(input_plane_bytes) + static_cast<double>(output_plane_bytes));
}

int Chunking::sharing_slots() const {
  const double room = std::min(kSharingBytes, static_cast<double>(machine_memory()) / 32);
  return std::max(slots, static_cast<int>(std::min(room / chunk_bytes(), kMostSharingSlots)));
}

Chunking cut_into_chunks(const ImageInfo& input, Index output_plane_bytes, Index together) {
  const Index wanted = std::min(kChunkSamples / (input.samples() / input.planes()), kMostPlanes);
  Chunking chunking{.planes = std::clamp(wanted / together * together, together, input.planes()),
                    .input_plane_bytes = input.plane_bytes(),
                    .output_plane_bytes = output_plane_bytes};
  chunking.count = (input.planes() + chunking.planes - 1) / chunking.planes;
  const auto affordable = static_cast<Index>(kSlotsBytes / chunking.chunk_bytes());
  chunking.slots = static_cast<int>(std::clamp<Index>(affordable, 1, std::min(kMostSlots, chunking.count)));
  return chunking;
}

std::vector<DeviceShare> stream_chunks(ImageTask& task, const Team& team, const Chunking& chunking,
                                       const ChunkPass& pass) {
  const bool is_batch = !task.arguments.batch.folder.empty();
  ProgressBar bar(!task.arguments.common.quiet && !is_batch && (chunking.count > 1 || pass.is_slow),
                  pass.activity);
  std::function<void(double)> show = pass.deliver ? task.progress : nullptr;
  if (bar.is_visible()) show = [&](double share) { bar.update_share(share); };
  PlaneStream stream(task, team, chunking, pass, std::move(show));
  return run_chunks(team, stream);
}

}  // namespace bandwright::cli
