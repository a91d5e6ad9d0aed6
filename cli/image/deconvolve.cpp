#include <memory>

#include "command.h"
#include "core/fail.h"
#include "filter_work.h"
#include "image/deconvolution.h"
#include "image_job.h"
#include "psf_file.h"
#include "values.h"

namespace bandwright::cli {
namespace {

using internal::fail;
using Method = DeconvolutionOptions::Method;

constexpr auto kInvalid = ErrorCode::invalid_argument;

struct DeconvolveArguments {
  ImageArguments image;
  std::optional<std::filesystem::path> psf;
  Method method = Method::richardson_lucy;
  std::optional<int> iterations;
  std::optional<double> balance;
  Filtering filtering;
};

OptionGroup blur_options(DeconvolveArguments& arguments) {
  return {"Deconvolution",
          {
              {"--psf", "FILE",
               "The picture of a point of light: grey, and centred at index size / 2. It is scaled to sum 1",
               [&](auto text) { arguments.psf = text; }},
              {"--method", "M", "richardson-lucy (default), whose result is never negative, or wiener",
               [&](auto text) {
                 arguments.method = parse_choice<Method>(
                     text, {{"richardson-lucy", Method::richardson_lucy}, {"wiener", Method::wiener}});
               }},
              {"--iterations", "N", "Of Richardson-Lucy; default 30. More are sharper, and noisier",
               [&](auto text) { arguments.iterations = parse_integer(text, 1, internal::kMostIterations); }},
              {"--balance", "B", "Of Wiener's filter; default 0.01. Lower is sharper, and noisier",
               [&](auto text) {
                 arguments.balance = parse_amount(text);
                 if (arguments.balance == 0) fail(kInvalid, "'{}' is not above 0; try 0.001", text);
               }},
              volume_option(arguments.filtering.is_3d),
          }};
}

OptionGroup result_options(ImageOptions& options) {
  return {"Edges and levels",
          {edge_option(options, "none of them: it is estimated too, so that the edges do not ring"),
           normalize_option(options), nan_option(options)}};
}

/// Throws at an option that could have no effect.
DeconvolutionOptions options_of(const DeconvolveArguments& arguments) {
  if (arguments.iterations && arguments.method == Method::wiener)
    fail(kInvalid, "--iterations is for --method richardson-lucy; wiener takes --balance");
  if (arguments.balance && arguments.method != Method::wiener)
    fail(kInvalid, "--balance is for --method wiener; give that too, or use --iterations");
  DeconvolutionOptions options{.method = arguments.method};
  options.iterations = arguments.iterations.value_or(options.iterations);
  options.balance = arguments.balance.value_or(options.balance);
  return options;
}

int run(const DeconvolveArguments& arguments) {
  if (!arguments.psf) fail(kInvalid, "--psf is required; give the picture of a point of light");
  ImageJob job;
  Filtering filtering = arguments.filtering;
  const PsfFile psf = read_psf(*arguments.psf, options_of(arguments), filtering.is_3d, arguments.image, job);
  filtering.operation = psf.deblur;
  job.plan = [&](ImageTask& task) {
    compare_calibrations(psf, filtering.is_3d, task);
    return plan_filter(task, filtering);
  };
  run_image_job(arguments.image, job);
  return 0;
}

}  // namespace

Command deconvolve_command() {
  const auto arguments = std::make_shared<DeconvolveArguments>();
  return {.name = "deconvolve",
          .summary = "Undo a known blur in a picture or a volume",
          .groups = {blur_options(*arguments), result_options(arguments->filtering.options),
                     image_file_options(arguments->image), image_running_options(arguments->image)},
          .examples = {"deconvolve blurred.tif sharp.tif --psf psf.tif",
                       "deconvolve scan.png sharp.png --psf psf.tif --method wiener --balance 0.003",
                       "deconvolve cells.tif sharp.tif --psf bead.tif --3d --iterations 50 --format f32"},
          .run = [arguments] { return run(*arguments); }};
}

}  // namespace bandwright::cli
