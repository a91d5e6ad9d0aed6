#include "filter_work.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "alpha.h"
#include "core/fail.h"
#include "filter_runner.h"
#include "memory_check.h"
#include "samples.h"

namespace bandwright::cli {
namespace {

using namespace internal;

/// Working in the input's memory spares the page faults of a second picture. But a stencil reads the
/// neighbours of what it writes, so it would need a copy anyway.
bool is_best_in_place(const ImageOperation& operation) {
  const auto* gains = std::get_if<Gains>(&operation);
  return gains != nullptr && gains->is_analytic();
}

/// There is a meter for each colour of each plane.
void add_meters(std::span<const Meter> meters, const ImageInfo& output, ImageMeasures& measures) {
  const std::size_t colours = output.colour_channels();
  for (std::size_t i = 0; i < meters.size(); ++i) {
    double& peak = measures.peaks[i % colours];
    peak = std::max(peak, meters[i].peak / full_scale_of(output));
    measures.clipped[i % colours] += meters[i].clipped;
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

void run_filter(ImageTask& task, const ChunkFilter& filter, const Chunking& chunking, const ImageInfo& output,
                FilterRunner& runner, const PlaneSink& deliver) {
  const auto compute = [&](const Chunk& chunk) {
    if (chunk.has_missing)
      fail(ErrorCode::invalid_data, "{}: a pixel is not finite; replace it with a number", task.input.name());
    const std::vector<Meter> meters = runner.run(chunk);
    if (chunk.first_plane + chunk.planes == output.planes()) runner.release();
    require_no_overflow(task, filter, meters);
    add_meters(meters, output, task.measures);
    if (output.wide_integer) count_wide_clipping(chunk.output, output, task.measures);
    if (!filter.in_place) copy_alpha(chunk.input, task.input.info(), chunk.output, output);
  };
  stream_chunks(task, chunking, {.activity = "Filtering", .compute = compute, .deliver = deliver});
}

}  // namespace

ImageWork plan_filter(ImageTask& task, const Filtering& filtering) {
  const ImageInfo& input = task.input.info();
  const ImageOutput output =
      plan_image_output(task.output, input, task.arguments.format, filtering.options.normalize);
  const ChunkFilter filter = chunk_filter_of(task, filtering, output.info);
  const Chunking chunking = cut_into_chunks(input, filter.in_place ? 0 : output.info.plane_bytes(),
                                            filter.options.normalize ? input.planes() : 1);
  const auto runner = std::make_shared<FilterRunner>(task, filter);
  const FilterPlan& plan = runner->plan_for(chunking.planes);
  const JobMemory memory{.arrays = chunking.chunk_bytes(),
                         .scratch = static_cast<double>(plan.scratch_bytes + plan.table_bytes),
                         .host_only = chunking.bytes() - chunking.chunk_bytes()};
  require_job_memory(task.input.name(), task.device, memory);
  return {.output = output,
          .precision = plan.precision,
          .passes = plan.passes,
          .bytes = chunking.bytes() + memory.scratch,
          .metered_channels = input.colour_channels(),
          .run = [=, &task](const PlaneSink& deliver) {
            run_filter(task, filter, chunking, output.info, *runner, deliver);
          }};
}

}  // namespace bandwright::cli
