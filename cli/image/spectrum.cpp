#include "image/spectrum.h"

#include <memory>

#include "command.h"
#include "core/stopwatch.h"
#include "files/file_name.h"
#include "image_job.h"
#include "pixel_check.h"
#include "samples.h"
#include "stage_times.h"
#include "timed_transform.h"

namespace bandwright::cli {
namespace {

using namespace internal;

/// A spectrum has no use for the picture's alpha, resolution or profile.
ImageInfo spectrum_info(const ImageInfo& input) {
  return {.stack = input.stack,
          .height = input.height,
          .width = input.width,
          .channels = input.colour_channels(),
          .type = input.type,
          .maximum = input.maximum,
          .colour_model = input.colour_model,
          .is_vector = input.is_vector};
}

template <class Real>
void draw_planes(const SpectrumDrawing& drawing, TimedTransform& transform, const Image& input, Image& output,
                 StageTimes& times) {
  const Index planes = input.info().planes();
  const Index input_step = std::ssize(input.bytes()) / planes;
  const Index output_step = std::ssize(output.bytes()) / planes;
  for (Index plane = 0; plane < planes; ++plane) {
    const Stopwatch loading;
    load_signal(drawing, &input.bytes()[plane * input_step], transform.input<Real>());
    times.compute += loading.milliseconds();
    StageTimes transforming = transform.run();
    if (plane > 0) transforming.compile = 0;
    add_times(times, transforming);
    const Stopwatch drawing_time;
    draw_spectrum(drawing, transform.output<Real>(), &output.bytes()[plane * output_step]);
    times.compute += drawing_time.milliseconds();
  }
}

ImageWork plan_spectrum(const ImageArguments& arguments, const Image& picture, internal::Device& device) {
  const std::string subject = input_name(arguments.input);
  const ImageInfo& source = picture.info();
  const ImageOutput output =
      plan_image_output(arguments.output, spectrum_info(source), arguments.format, /*normalized=*/true);
  const SpectrumDrawing drawing{.colours = source.colour_channels(),
                                .height = source.height,
                                .width = source.width,
                                .input_channels = source.channels,
                                .input_type = source.type,
                                .output_type = output.info.type,
                                .white = full_scale_of(output.info)};
  const FftProblem problem =
      transform_for(drawing, arguments.common.precision.value_or(precision_for(source.type)));
  const FftSchedule schedule = schedule_within_memory(
      subject, problem, device, static_cast<double>(source.bytes() + output.info.bytes()));
  require_finite_pixels(subject, picture);

  std::vector<std::string> passes = describe(schedule);
  passes.emplace_back("take logarithms and centre them, on the host");
  const auto run = [=, &device](const Image& input, ImageMeasures& measures) {
    Image result(output.info, subject);
    TimedTransform transform(device, problem, schedule);
    const auto draw = schedule.precision == Precision::float32 ? draw_planes<float> : draw_planes<double>;
    draw(drawing, transform, input, result, measures.times_ms);
    return result;
  };
  return {.output = output, .precision = schedule.precision, .passes = passes, .run = run};
}

int run(const ImageArguments& arguments) {
  run_image_job(arguments, [&](const Image& input, internal::Device& device) {
    return plan_spectrum(arguments, input, device);
  });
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
