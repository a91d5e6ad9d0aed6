#include <memory>

#include "command.h"
#include "filter_work.h"
#include "image_job.h"
#include "values.h"

namespace bandwright::cli {
namespace {

struct SobelArguments {
  ImageArguments image;
  Sobel sobel;
  ImageOptions options;
};

OptionGroup sobel_options(SobelArguments& arguments) {
  using enum Sobel::Norm;
  return {"Gradient",
          {
              {"--scale", "S", "Multiplies the result; default 1, with which a step of height h gives 4h",
               [&](auto text) { arguments.sobel.scale = parse_amount(text); }},
              {"--norm", "NORM", "l1 (default) is |Gx| + |Gy|; l2 is their hypotenuse",
               [&](auto text) {
                 arguments.sobel.norm = parse_choice<Sobel::Norm>(text, {{"l1", l1}, {"l2", l2}});
               }},
              edge_option(arguments.options, "nearest"),
              normalize_option(arguments.options),
              nan_option(arguments.options),
          }};
}

int run(const SobelArguments& arguments) {
  const Filtering filtering{.operation = std::make_shared<const ImageOperation>(arguments.sobel),
                            .options = arguments.options};
  run_image_job(arguments.image, {.plan = [&](ImageTask& task) { return plan_filter(task, filtering); }});
  return 0;
}

}  // namespace

Command sobel_command() {
  const auto arguments = std::make_shared<SobelArguments>();
  return {.name = "sobel",
          .summary = "Find the edges in a picture",
          .groups = {sobel_options(*arguments), image_file_options(arguments->image),
                     image_running_options(arguments->image)},
          .examples = {"sobel photo.pgm edges.pgm", "sobel scan.png edges.png --norm l2 --normalize",
                       "sobel scan.png slopes.tif --scale 0.125 --format f32"},
          .run = [arguments] { return run(*arguments); }};
}

}  // namespace bandwright::cli
