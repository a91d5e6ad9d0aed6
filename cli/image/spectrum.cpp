#include "image/spectrum.h"

#include <memory>

#include "command.h"
#include "core/sample_format.h"
#include "core/stopwatch.h"
#include "finite_planes.h"
#include "image_job.h"
#include "samples.h"
#include "stage_times.h"
#include "timed_transform.h"

namespace bandwright::cli {
namespace {

using namespace internal;

/// A spectrum has no use for the picture's alpha, resolution or profile.
ImageInfo spectrum_info(const ImageInfo& input) {
  return {.stack = input.stack,
          .axes = input.axes,
          .height = input.height,
          .width = input.width,
          .channels = input.colour_channels(),
          .type = input.type,
          .maximum = input.maximum,
          .colour_model = input.colour_model,
          .is_vector = input.is_vector};
}

template <class Real>
void draw_planes(const SpectrumDrawing& drawing, TimedTransform& transform, const Chunk& chunk,
                 StageTimes& times) {
  const Index input_step = std::ssize(chunk.input) / chunk.planes;
  const Index output_step = std::ssize(chunk.output) / chunk.planes;
  for (Index plane = 0; plane < chunk.planes; ++plane) {
    const Stopwatch loading;
    load_signal(drawing, &chunk.input[plane * input_step], transform.input<Real>());
    times.compute += loading.milliseconds();
    add_device_times(times, transform.run());
    const Stopwatch drawing_time;
    draw_spectrum(drawing, transform.output<Real>(), &chunk.output[plane * output_step]);
    times.compute += drawing_time.milliseconds();
  }
}

ImageWork plan_spectrum(ImageTask& task) {
  const ImageInfo& source = task.input.info();
  const ImageOutput output =
      plan_image_output(task.output, spectrum_info(source), task.arguments.format, /*normalized=*/true);
  const SpectrumDrawing drawing{.colours = source.colour_channels(),
                                .height = source.height,
                                .width = source.width,
                                .input_channels = source.channels,
                                .input_type = source.type,
                                .output_type = output.info.type,
                                .white = full_scale_of(output.info)};
  const FftProblem problem =
      transform_for(drawing, task.arguments.common.precision.value_or(precision_for(source.type)));
  const Chunking chunking = cut_into_chunks(source, output.info.plane_bytes());
  const std::shared_ptr<TransformPlan> plan = task.plans.transforms.plan_for(problem, [&] {
    return schedule_within_memory(task.input.name(), problem, task.device, chunking.bytes());
  });

  std::vector<std::string> passes = plan->passes;
  passes.emplace_back("take logarithms and centre them, on the host");
  const auto run = [=, &task](const PlaneSink& deliver) {
    TimedTransform transform(task.device, problem, plan->program(task.device, task.measures), task.queue);
    HoleFiller filler(task);
    const auto draw = plan->precision == Precision::float32 ? draw_planes<float> : draw_planes<double>;
    const auto compute = [&](const Chunk& chunk) {
      filler.fill(chunk);
      draw(drawing, transform, chunk, task.measures.times_ms);
    };
    stream_chunks(task, chunking, {.activity = "Transforming", .compute = compute, .deliver = deliver});
  };
  // The signal and its half spectrum.
  const Index transform_bytes =
      2 * drawing.colours * drawing.height * drawing.width * bytes_of(plan->precision);
  return {.output = output,
          .precision = plan->precision,
          .passes = passes,
          .bytes = chunking.bytes() + static_cast<double>(transform_bytes + plan->scratch_bytes),
          .run = run};
}

int run(const ImageArguments& arguments) {
  run_image_job(arguments, {.plan = plan_spectrum});
  return 0;
}

}  // namespace

Command spectrum_command() {
  const auto arguments = std::make_shared<ImageArguments>();
  return {.name = "spectrum",
          .summary = "Draw a picture's spectrum: its centred log magnitude",
          .groups = {image_file_options(*arguments), image_running_options(*arguments)},
          .examples = {"spectrum scan.png spectrum.png", "spectrum stack.tif spectra.tif --format u16"},
          .run = [arguments] { return run(*arguments); }};
}

}  // namespace bandwright::cli
