#include "filter_work.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "alpha.h"
#include "core/fail.h"
#include "filter_runner.h"
#include "memory_check.h"
#include "pixel_warnings.h"
#include "samples.h"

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

/// 64-bit integers saturate only as they are written.
void count_wide_clipping(std::span<const std::byte> planes, const ImageInfo& info, ImageMeasures& measures) {
  const auto [lowest, beyond] =
      info.wide_integer == WideInteger::u64 ? std::pair{-0.5, 0x1p64} : std::pair{-0x1p63, 0x1p63};
  const std::span samples(reinterpret_cast<const double*>(planes.data()), planes.size() / sizeof(double));
  for (Index i = 0; i < std::ssize(samples); ++i) {
    const Index channel = i % info.channels;
    if (channel < info.colour_channels() && (samples[i] < lowest || samples[i] >= beyond))
      ++measures.clipped[channel];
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
  if (output.wide_integer == WideInteger::u64) {
    // The engine sees doubles, but the file's type decides the default tone.
    const ImageProblem as_unsigned{
        .operation = *filter.operation, .options = filter.options, .output = {PixelType::u32}};
    filter.options.tone = as_unsigned.tone();
  }
  return filter;
}

/// One input's way through the engine.
class FilterWork {
 public:
  FilterWork(ImageTask& task, const Filtering& filtering, const ImageInfo& output)
      : task_(task),
        output_(output),
        filter_(chunk_filter_of(task, filtering, output)),
        chunking_(cut_into_chunks(task.input.info(), filter_.in_place ? 0 : output.plane_bytes(),
                                  filter_.volumes.value_or(Volumes{}).block())),
        runner_(task, filter_),
        warnings_(task, *filtering.operation, filtering.options.missing, output) {}

  /// Throws unless the memory holds it and the chunks.
  const FilterPlan& checked_plan(Index planes, bool has_missing) {
    const FilterPlan& plan = runner_.plan_for(planes, has_missing);
    require_job_memory(task_.input.name(), task_.device,
                       {.arrays = chunking_.chunk_bytes(),
                        .scratch = static_cast<double>(plan.scratch_bytes + plan.table_bytes),
                        .host_only = chunking_.bytes() - chunking_.chunk_bytes()});
    return plan;
  }

  [[nodiscard]] const Chunking& chunking() const { return chunking_; }
  [[nodiscard]] bool takes_two_passes() const { return filter_.options.normalize && chunking_.count > 1; }

  void run(const PlaneSink& deliver) {
    const bool deconvolves = std::holds_alternative<Deblur>(*filter_.operation);
    LevelRange range;
    if (takes_two_passes()) {
      const auto measure = [&](const Chunk& chunk) {
        if (chunk.has_missing) checked_plan(chunk.planes, true);
        range += runner_.measure(chunk);
      };
      stream_chunks(task_, chunking_, {.activity = "Measuring", .compute = measure});
    }
    stream_chunks(
        task_, chunking_,
        {.activity = deconvolves ? "Deconvolving" : "Filtering",
         .is_slow = deconvolves,
         .compute = [&](const Chunk& chunk) { compute(chunk, takes_two_passes() ? &range : nullptr); },
         .deliver = deliver});
  }

 private:
  void compute(const Chunk& chunk, const LevelRange* range) {
    if (chunk.has_missing) checked_plan(chunk.planes, true);
    warnings_.inspect(chunk);
    const std::vector<Meter> meters = runner_.run(chunk, range);
    if (chunk.first_plane + chunk.planes == output_.planes()) runner_.release();
    require_no_overflow(task_, filter_, meters);
    add_meters(meters, filter_.volumes.value_or(Volumes{}).depth, output_, task_.measures);
    if (output_.wide_integer) count_wide_clipping(chunk.output, output_, task_.measures);
    if (!filter_.in_place) copy_alpha(chunk.input, task_.input.info(), chunk.output, output_);
  }

  ImageTask& task_;
  ImageInfo output_;
  ChunkFilter filter_;
  Chunking chunking_;
  FilterRunner runner_;
  PixelWarnings warnings_;
};

}  // namespace

ImageWork plan_filter(ImageTask& task, const Filtering& filtering) {
  const ImageInfo& input = task.input.info();
  const ImageOutput output =
      plan_image_output(task.output, input, task.arguments.format, filtering.options.normalize);
  const auto work = std::make_shared<FilterWork>(task, filtering, output.info);
  const FilterPlan& plan = work->checked_plan(work->chunking().planes, /*has_missing=*/false);
  std::vector<std::string> passes = plan.passes;
  if (work->takes_two_passes())
    passes.insert(passes.begin(), "filter all planes as below, only to find their range");
  return {.output = output,
          .precision = plan.precision,
          .passes = passes,
          .bytes = work->chunking().bytes() + static_cast<double>(plan.scratch_bytes + plan.table_bytes),
          .metered_channels = input.colour_channels(),
          .run = [work](const PlaneSink& deliver) { work->run(deliver); }};
}

}  // namespace bandwright::cli
