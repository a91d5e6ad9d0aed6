#include <memory>

#include "command.h"
#include "filter_gains.h"
#include "image_job.h"
#include "noise_filter.h"
#include "values.h"

namespace bandwright::cli {
namespace {

struct FilterArguments {
  ImageArguments image;
  GainArguments gains;
  NoiseArguments noise;
  Filtering filtering;
};

OptionGroup result_options(Filtering& filtering) {
  ImageOptions& options = filtering.options;
  return {"Edges and levels",
          {
              edge_option(options, "reflect"),
              {"--tone", "T",
               "signed is the result as it is; mean restores the plane's mean; magnitude is the absolute "
               "value. Default mean for unsigned output, unless --kernel and --mask are the only filters; "
               "else signed",
               [&](auto text) {
                 options.tone = parse_choice<Tone>(
                     text, {{"signed", Tone::as_is}, {"mean", Tone::mean}, {"magnitude", Tone::magnitude}});
               }},
              normalize_option(options),
              nan_option(options),
          }};
}

int run(const FilterArguments& arguments) {
  ImageJob job;
  FilterGains gains(arguments.gains, arguments.filtering, arguments.image, job);
  NoiseFilter noise(arguments.noise, arguments.filtering, arguments.image, job);
  job.plan = [&](ImageTask& task) { return noise.plan(task, gains.filtering_for(task)); };
  run_image_job(arguments.image, job);
  return 0;
}

}  // namespace

Command filter_command() {
  const auto arguments = std::make_shared<FilterArguments>();
  const OptionGroup volume_options{
      "Volumes", {volume_option(arguments->filtering.is_3d), z_spacing_option(arguments->gains)}};
  return {
      .name = "filter",
      .summary = "Smooth, sharpen or flatten a picture, or convolve it",
      .groups = {gain_options(arguments->gains), noise_options(arguments->noise), volume_options,
                 result_options(arguments->filtering), image_file_options(arguments->image),
                 image_running_options(arguments->image)},
      .examples = {"filter scan.png smooth.png --lowpass 8px",
                   "filter stack.tif flat.tif --bandpass 40px,3px --format f32",
                   "filter print.tif clean.tif --notch auto", "filter cells.tif smooth.tif --3d --blur 0.3um",
                   "filter scan.png sharp.jpg --kernel sharpen.npy --edge mirror",
                   "filter scan.png photo.pgm --out-dir soft --ext png --blur 2",
                   "filter - - --blur 3 < photo.pgm > soft.pgm"},
      .run = [arguments] { return run(*arguments); }};
}

}  // namespace bandwright::cli
