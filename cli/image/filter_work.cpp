#include "filter_work.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <utility>

#include "alpha.h"
#include "core/fail.h"
#include "filter_runner.h"
#include "filter_sketch.h"
#include "pixel_warnings.h"
#include "run/device_memory.h"

namespace bandwright::cli {
namespace {

using namespace internal;

/// Working in the input's memory spares the page faults of a second picture. But a stencil reads the
/// neighbours of what it writes, so it would need a copy anyway.
bool is_best_in_place(const ImageOperation& operation) {
  const auto* gains = std::get_if<Gains>(&operation);
  return gains != nullptr ? gains->is_analytic() : std::holds_alternative<Deblur>(operation);
}

/// The meters come in runs of `depth`, one for each colour in turn.
void add_meters(std::span<const Meter> meters, Index depth, const ImageInfo& output,
                ImageMeasures& measures) {
  const std::size_t colours = output.colour_channels();
  for (std::size_t i = 0; i < meters.size(); ++i) {
    const std::size_t colour = i / depth % colours;
    double& peak = measures.peaks[colour];
    peak = std::max(peak, meters[i].peak / full_scale_of(output));
    measures.clipped[colour] += meters[i].clipped;
  }
}

void require_no_overflow(const ImageTask& task, const ChunkFilter& filter, std::span<const Meter> meters) {
  if (std::ranges::all_of(meters, [](const Meter& meter) { return std::isfinite(meter.peak); })) return;
  const char* wider = filter.output_type == PixelType::f32 ? "use --format f64, or " : "";
  fail(ErrorCode::invalid_data, "{}: the result overflows; {}scale the picture or the filter down",
       task.input.name(),
       filter.options.precision == Precision::float32 ? "use --precision double, or " : wider);
}

ChunkFilter chunk_filter_of(const ImageTask& task, const Filtering& filtering, const ImageInfo& output) {
  const ImageInfo& input = task.input.info();
  ChunkFilter filter{.operation = filtering.operation,
                     .options = filtering.options,
                     .output_type = output.type,
                     .in_place = input.type == output.type && is_best_in_place(*filtering.operation)};
  if (filtering.is_3d) filter.volumes = volumes_of(task.input.name(), input);
  filter.options.missing =
      is_float(output.type) ? filtering.options.missing.value_or(Missing::keep) : Missing::fill;
  filter.options.maximum = output.maximum;
  filter.options.precision = task.arguments.common.precision.value_or(precision_for(input.type));
  // The engine sees such integers as doubles.
  if (output.wide_integer) filter.options.tone = tone_for(*filter.operation, filter.options, output);
  return filter;
}

/// One input's way through the engine.
class FilterWork {
 public:
  /// Settles the task's team.
  FilterWork(ImageTask& task, const Filtering& filtering, const ImageOutput& output)
      : task_(task),
        output_(output.info),
        filter_(chunk_filter_of(task, filtering, output_)),
        chunking_(cut_into_chunks(task.input.info(), filter_.in_place ? 0 : output_.plane_bytes(),
                                  filter_.volumes.value_or(Volumes{}).block())),
        runners_(task.team = team_for_filter(task, filter_, chunking_, output, takes_two_passes() ? 2 : 1)),
        warnings_(task, *filtering.operation, filtering.options.missing, output_) {
    for (const auto& member : std::vector(task.team.members)) enlist(*member);
  }

  /// On the first device that will work.
  const FilterPlan& plan() {
    return runners_at(*task_.team.devices().front()).front().plan_for(chunking_.planes, false);
  }

  [[nodiscard]] double bytes() {
    const auto seats = static_cast<double>(runners_at(*task_.team.devices().front()).size());
    return chunking_.bytes() + seats * static_cast<double>(plan().scratch_bytes) +
           static_cast<double>(plan().table_bytes);
  }

  [[nodiscard]] bool takes_two_passes() const { return filter_.options.normalize && chunking_.count > 1; }

  void run(const PlaneSink& deliver) {
    const bool deconvolves = std::holds_alternative<Deblur>(*filter_.operation);
    const auto prepare = [&](internal::Device& device) {
      return static_cast<int>(runners_at(device).size());
    };
    LevelRange range;
    if (takes_two_passes()) {
      stream_chunks(
          task_, task_.team, chunking_,
          {.activity = "Measuring",
           .prepare = prepare,
           .compute = [&](Chunk& chunk, const Seat& seat) { runner_for(chunk, seat).measure(chunk); },
           .collect = [&](const Chunk& chunk) { range += chunk.range; }});
    }
    const auto compute = [&](Chunk& chunk, const Seat& seat) {
      runner_for(chunk, seat).run(chunk, takes_two_passes() ? &range : nullptr);
      if (!filter_.in_place) copy_alpha(chunk.input, task_.input.info(), chunk.output, output_);
    };
    task_.measures.devices = stream_chunks(task_, task_.team, chunking_,
                                           {.activity = deconvolves ? "Deconvolving" : "Filtering",
                                            .is_slow = deconvolves,
                                            .prepare = prepare,
                                            .inspect = [&](const Chunk& chunk) { warnings_.inspect(chunk); },
                                            .compute = compute,
                                            .collect = [&](const Chunk& chunk) { collect(chunk); },
                                            .deliver = deliver});
  }

 private:
  /// A GPU that cannot plan this input may still serve a batch's others.
  void enlist(const Member& member) {
    try {
      if (!member.is_retired()) runners_at(member.device());
    } catch (const Error& error) {
      if (!member.is_dispensable()) throw;
      runners_at(task_.team.lead());  // Throws if the input is at fault.
      task_.team = task_.team.without(member.device());
      task_.warnings.push_back(fmt::format("{}; so {} is left out", error.what(), member.device().info().id));
    }
  }

  /// Throws unless the memory holds the plan and the chunks. Returns the bytes that a chunk takes on the
  /// device.
  double check_memory(FilterRunner& runner, const internal::Device& device, Index planes,
                      bool has_missing) const {
    const FilterPlan& plan = runner.plan_for(planes, has_missing);
    const JobMemory memory{.arrays = chunking_.chunk_bytes(),
                           .scratch = static_cast<double>(plan.scratch_bytes + plan.table_bytes),
                           .host_only = chunking_.bytes() - chunking_.chunk_bytes()};
    require_job_memory(task_.input.name(), device, memory);
    return memory.arrays + memory.scratch;
  }

  /// One for each seat. The CPU has one, with all its threads; a GPU several, so that copies overlap
  /// computing.
  std::deque<FilterRunner>& runners_at(internal::Device& device) {
    std::deque<FilterRunner>& runners = runners_[device];
    if (!runners.empty()) return runners;
    FilterRunner first(task_, device, filter_);
    const double bytes = check_memory(first, device, chunking_.planes, /*has_missing=*/false);
    runners.push_back(std::move(first));
    const Limits& limits = device.limits();
    const double room = limits.shares_host_memory ? 1 : static_cast<double>(limits.memory_bytes) / 4 / bytes;
    while (static_cast<double>(runners.size() + 1) <= std::min<double>(room, chunking_.slots))
      runners.emplace_back(task_, device, filter_);
    return runners;
  }

  FilterRunner& runner_for(const Chunk& chunk, const Seat& seat) {
    FilterRunner& runner = runners_[seat.device][seat.index];
    if (chunk.has_missing) check_memory(runner, seat.device, chunk.planes, true);
    return runner;
  }

  void collect(const Chunk& chunk) {
    if (chunk.first_plane + chunk.planes == output_.planes()) release_memory();
    require_no_overflow(task_, filter_, chunk.meters);
    add_meters(chunk.meters, filter_.volumes.value_or(Volumes{}).depth, output_, task_.measures);
    if (output_.wide_integer) count_wide_clipping(chunk.output, output_, task_.measures.clipped);
  }

  /// For the last chunk's encoder. Of several devices, one may still be getting ready.
  void release_memory() {
    if (task_.team.is_shared() || task_.team.standby) return;
    for (FilterRunner& runner : runners_[task_.team.lead()]) runner.release();
  }

  ImageTask& task_;
  ImageInfo output_;
  ChunkFilter filter_;
  Chunking chunking_;
  PerDevice<std::deque<FilterRunner>> runners_;
  PixelWarnings warnings_;
};

}  // namespace

Tone tone_for(const ImageOperation& operation, const ImageOptions& options, const ImageInfo& output) {
  // Only the sign of the type counts.
  const PixelType type = output.wide_integer == WideInteger::u64 ? PixelType::u32 : output.type;
  return ImageProblem{.operation = operation, .options = options, .output = {type}}.tone();
}

ImageWork plan_filter(ImageTask& task, const Filtering& filtering) {
  const ImageInfo& input = task.input.info();
  const ImageOutput output =
      plan_image_output(task.output, input, task.arguments.format, filtering.options.normalize);
  const auto work = std::make_shared<FilterWork>(task, filtering, output);
  const FilterPlan& plan = work->plan();
  std::vector<std::string> passes = plan.passes;
  if (work->takes_two_passes())
    passes.insert(passes.begin(), "filter all planes as below, only to find their range");
  return {.output = output,
          .precision = plan.precision,
          .passes = passes,
          .bytes = work->bytes(),
          .metered_channels = input.colour_channels(),
          .run = [work](const PlaneSink& deliver) { work->run(deliver); }};
}

}  // namespace bandwright::cli
