#include <memory>
#include <utility>

#include "command.h"
#include "core/fail.h"
#include "filter_work.h"
#include "image_job.h"
#include "image_values.h"
#include "kernel_file.h"
#include "values.h"

namespace bandwright::cli {
namespace {

using namespace internal;

constexpr auto kInvalid = ErrorCode::invalid_argument;

struct FilterArguments {
  ImageArguments image;
  std::vector<Band> bands;  ///< Without their shape and order.
  std::optional<MaskShape> shape;
  std::optional<int> order;
  double blur = 0;
  std::optional<std::filesystem::path> kernel;
  ImageOptions options;
};

OptionGroup gain_options(FilterArguments& arguments) {
  using enum Band::Kind;
  using enum MaskShape;
  constexpr int kHighestOrder = 1000;
  const auto take_cutoff = [&](Band::Kind kind) {
    return [&arguments, kind](auto text) { arguments.bands.push_back({kind, parse_cutoff(text)}); };
  };
  const auto take_band = [&](Band::Kind kind) {
    return [&arguments, kind](auto text) {
      const auto [first, second] = parse_band(text);
      arguments.bands.push_back({kind, first, second});
    };
  };
  return {
      "Filters, whose gains multiply",
      {
          {"--lowpass", "C", "Keep what is coarser than C: a period like 8px, or cycles per pixel like 0.125",
           take_cutoff(lowpass)},
          {"--highpass", "C", "Keep what is finer than C", take_cutoff(highpass)},
          {"--bandpass", "A,B", "Keep what lies between two cutoffs, given in either order",
           take_band(bandpass)},
          {"--bandstop", "A,B", "Remove what lies between them", take_band(bandstop)},
          {"--shape", "S", "Of those four: butterworth (default), gaussian or ideal",
           [&](auto text) {
             arguments.shape = parse_choice<MaskShape>(
                 text, {{"butterworth", butterworth}, {"gaussian", gaussian}, {"ideal", ideal}});
           }},
          {"--order", "N", "Of a Butterworth filter; default 2. Higher is steeper, and rings more",
           [&](auto text) { arguments.order = parse_integer(text, 1, kHighestOrder); }},
          {"--blur", "SIGMA", "A Gaussian blur of this standard deviation, in pixels",
           [&](auto text) { arguments.blur = parse_sigma(text); }},
          {"--kernel", "FILE", "Convolve with a grey picture or a .npy array, which is not normalised",
           [&](auto text) { arguments.kernel = text; }},
      }};
}

OptionGroup result_options(ImageOptions& options) {
  return {"Edges and levels",
          {
              edge_option(options, "reflect"),
              {"--tone", "T",
               "signed is the result as it is; mean restores the plane's mean; magnitude is the absolute "
               "value. Default mean for unsigned output, unless the only filter is --kernel; else signed",
               [&](auto text) {
                 options.tone = parse_choice<Tone>(
                     text, {{"signed", Tone::as_is}, {"mean", Tone::mean}, {"magnitude", Tone::magnitude}});
               }},
              normalize_option(options),
          }};
}

void check_arguments(const FilterArguments& arguments) {
  if (arguments.bands.empty() && (arguments.shape || arguments.order)) {
    fail(kInvalid, "{} is for --lowpass, --highpass, --bandpass and --bandstop; give one, or leave it out",
         arguments.shape ? "--shape" : "--order");
  }
  if (arguments.order && arguments.shape && arguments.shape != MaskShape::butterworth) {
    fail(kInvalid, "--order is for --shape butterworth; leave it out with another shape");
  }
  if (arguments.kernel == "-" && arguments.image.input == "-") {
    fail(kInvalid, "standard input can be only one of IN and --kernel; name a file for the other");
  }
}

Gains gains_of(const FilterArguments& arguments) {
  Gains gains = arguments.kernel ? read_kernel(*arguments.kernel) : Gains{};
  for (Band band : arguments.bands) {
    band.options.shape = arguments.shape.value_or(band.options.shape);
    band.options.order = arguments.order.value_or(band.options.order);
    gains = std::move(gains) * band_gains(band);
  }
  return std::move(gains) * blur_gains(arguments.blur);
}

int run(const FilterArguments& arguments) {
  check_arguments(arguments);
  ImageJob job;
  if (arguments.kernel) job.files_read.push_back(*arguments.kernel);
  const auto operation = std::make_shared<const ImageOperation>(gains_of(arguments));
  job.plan = [&](ImageTask& task) {
    return plan_filter(task, {.operation = operation, .options = arguments.options});
  };
  run_image_job(arguments.image, job);
  return 0;
}

}  // namespace

Command filter_command() {
  const auto arguments = std::make_shared<FilterArguments>();
  return {.name = "filter",
          .summary = "Smooth, sharpen or flatten a picture, or convolve it",
          .groups = {gain_options(*arguments), result_options(arguments->options),
                     image_file_options(arguments->image), image_running_options(arguments->image)},
          .examples = {"filter scan.png smooth.png --lowpass 8px",
                       "filter stack.tif flat.tif --bandpass 40px,3px --format f32",
                       "filter scan.png sharp.jpg --kernel sharpen.npy --edge mirror",
                       "filter - - --blur 3 < photo.pgm > soft.pgm"},
          .run = [arguments] { return run(*arguments); }};
}

}  // namespace bandwright::cli
