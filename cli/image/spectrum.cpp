#include "image/spectrum.h"

#include <memory>

#include "command.h"
#include "core/stopwatch.h"
#include "finite_planes.h"
#include "image_job.h"
#include "noise_report.h"
#include "noise_spectrum.h"
#include "run/stage_times.h"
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
  const Chunking chunking = cut_into_chunks(source, output.info.plane_bytes());
  const SpectrumPlan planned = plan_spectra(task, chunking.bytes());
  const std::shared_ptr<TransformPlan> plan = planned.plan;
  SpectrumDrawing drawing = planned.drawing;
  drawing.output_type = output.info.type;
  drawing.white = full_scale_of(output.info);

  std::vector<std::string> passes = plan->passes;
  passes.emplace_back("take logarithms and centre them, on the host");
  const auto run = [=, &task](const PlaneSink& deliver) {
    internal::Device& device = task.team.lead();
    TimedTransform transform(device, planned.problem, plan->program(device, task.measures), task.queue);
    ChunkFiller filler(task);
    const auto draw = plan->precision == Precision::float32 ? draw_planes<float> : draw_planes<double>;
    const auto compute = [&](Chunk& chunk, const Seat& /*seat*/) {
      filler.fill(chunk);
      draw(drawing, transform, chunk, chunk.measures.times_ms);
    };
    task.measures.devices = stream_chunks(
        task, task.team, chunking, {.activity = "Transforming", .compute = compute, .deliver = deliver});
  };
  return {.output = output,
          .precision = plan->precision,
          .passes = passes,
          .bytes = chunking.bytes() + planned.bytes,
          .run = run};
}

ImageWork plan_with_peaks(ImageTask& task) {
  ImageWork work = task.output.empty() ? ImageWork{} : plan_spectrum(task);
  const MeasuredPower power = measure_power(task);
  const Stopwatch searching;
  const std::vector<Peak> peaks = find_peaks(power.spectrum);
  task.measures.times_ms.compute += searching.milliseconds();
  work.precision = power.precision;
  work.passes.insert(work.passes.begin(), power.passes.begin(), power.passes.end());
  work.findings = {{peak_note(task.input.name(), peaks)}, peak_table(peaks), {peak_list(peaks)}};
  return work;
}

struct SpectrumArguments {
  ImageArguments image;
  bool lists_peaks = false;
};

int run(const SpectrumArguments& arguments) {
  run_image_job(arguments.image, {.plan = arguments.lists_peaks ? plan_with_peaks : plan_spectrum,
                                  .needs_output = !arguments.lists_peaks,
                                  .shares_devices = false});
  return 0;
}

}  // namespace

Command spectrum_command() {
  const auto arguments = std::make_shared<SpectrumArguments>();
  const OptionGroup peak_options{
      "Periodic noise",
      {flag_option("--peaks",
                   "List its peaks, each with the --notch that removes it. OUT may then be left out",
                   arguments->lists_peaks)}};
  return {
      .name = "spectrum",
      .summary = "Draw a picture's spectrum: its centred log magnitude",
      .groups = {peak_options, image_file_options(arguments->image), image_running_options(arguments->image)},
      .examples = {"spectrum scan.png spectrum.png", "spectrum stack.tif spectra.tif --format u16",
                   "spectrum print.tif --peaks"},
      .run = [arguments] { return run(*arguments); }};
}

}  // namespace bandwright::cli
