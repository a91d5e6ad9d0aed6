#include "filter_gains.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "concerning.h"
#include "core/fail.h"
#include "kernel_file.h"
#include "volumes.h"

namespace bandwright::cli {
namespace {

using namespace internal;

constexpr auto kInvalid = ErrorCode::invalid_argument;
constexpr std::size_t kMostCalibrations = 32;

/// The text of the first cutoff or blur that is in calibrated units.
std::optional<std::string> first_calibrated(const GainArguments& arguments) {
  for (const GainArguments::Band& band : arguments.bands) {
    const auto found = std::ranges::find(band.cutoffs, true, &Cutoff::is_calibrated);
    if (found != band.cutoffs.end()) return found->text;
  }
  return arguments.blur.is_calibrated ? std::optional(arguments.blur.text) : std::nullopt;
}

/// `steps` are the micrometres between samples along each axis. A cutoff beyond the spectrum's corners would
/// silently pass everything or nothing.
void check_cutoffs(const GainArguments& arguments, const std::string& name,
                   const std::vector<double>& steps) {
  double highest = 0;
  for (const double step : steps) highest = std::hypot(highest, 0.5 / step);
  for (const GainArguments::Band& band : arguments.bands) {
    for (const Cutoff& cutoff : band.cutoffs) {
      if (!cutoff.is_calibrated || cutoff.frequency <= highest) continue;
      fail(kInvalid,
           "{}: '{}' is below its shortest period, {:.4g}um, since a pixel is {:.4g}um wide; give a longer "
           "one",
           name, cutoff.text, 1 / highest, steps.front());
    }
  }
}

}  // namespace

FilterGains::FilterGains(GainArguments arguments, Filtering common, const ImageArguments& image,
                         ImageJob& job)
    : arguments_(std::move(arguments)),
      common_(std::move(common)),
      operations_(kMostCalibrations, std::numeric_limits<std::size_t>::max()) {
  check_gain_arguments(arguments_, common_.is_3d);
  if (!arguments_.kernel) return;
  KernelFile file = read_kernel(*arguments_.kernel, "--kernel", "a kernel", common_.is_3d, image, job);
  kernel_ = concerning(file.name, [&] { return kernel_gains(file.shape, std::move(file.values)); });
}

double FilterGains::z_spacing_for(ImageTask& task) const {
  const std::string& name = task.input.name();
  const ImageInfo& info = task.input.info();
  volumes_of(name, info);  // A file without depth should hear of that first.
  const Spacing spacing = calibration_of(info);
  if (const std::optional<Length>& given = arguments_.z_spacing) {
    // A bare number may well have been meant as micrometres.
    if (!given->is_calibrated && !given->text.ends_with("px") && spacing.x && spacing.z) {
      task.warnings.push_back(
          fmt::format("{0}: --z-spacing {1} counts pixel widths, so {2:.4g}um replaces its own {3:.4g}um; "
                      "write {1}um or {1}px to say which you mean",
                      name, given->text, given->amount * *spacing.x, *spacing.z));
    }
    return in_pixels(*given, name, info);
  }
  if (spacing.x && spacing.z) return *spacing.z / *spacing.x;
  if (spacing.z_in_pixels) return *spacing.z_in_pixels;
  if (const auto value = first_calibrated(arguments_)) {
    pixel_width_for(*value, name, info);
    fail(kInvalid, "{}: has no z spacing, which '{}' needs with --3d; give --z-spacing", name, *value);
  }
  // A kernel's taps are in planes, however far apart those are.
  if (!arguments_.bands.empty() || arguments_.blur.amount > 0) {
    task.warnings.push_back(fmt::format(
        "{}: has no {}, so voxels are taken to be cubes; if they are not, give --z-spacing in pixel widths",
        name, spacing.z ? "pixel width to go with its z spacing" : "z spacing"));
  }
  return 1;
}

Gains FilterGains::gains_for(const ImageTask& task, PixelSize pixel) const {
  const auto [width, height] = pixel;
  Gains gains = kernel_;
  for (const auto& [kind, cutoffs] : arguments_.bands) {
    Band band{.kind = kind};
    band.options.shape = arguments_.shape.value_or(band.options.shape);
    band.options.order = arguments_.order.value_or(band.options.order);
    for (std::size_t i = 0; i < cutoffs.size(); ++i) {
      const Cutoff& cutoff = cutoffs[i];
      (i == 0 ? band.cutoff : band.other_cutoff) = cutoff.frequency * (cutoff.is_calibrated ? width : 1);
      if (cutoff.is_calibrated) band.options.pixel_aspect = height / width;
    }
    gains = std::move(gains) * band_gains(band);
  }
  // Files round their resolutions.
  constexpr double kSquareWithin = 1e-3;
  const Length& blur = arguments_.blur;
  if (blur.is_calibrated && std::abs(height / width - 1) > kSquareWithin) {
    fail(
        kInvalid,
        "{}: its pixels are {:.4g}um by {:.4g}um, and --blur {} needs square ones; give it in pixels, or use "
        "--lowpass with --shape gaussian",
        task.input.name(), width, height, blur.text);
  }
  return std::move(gains) * blur_gains(in_pixels(blur, task.input.name(), task.input.info()));
}

Filtering FilterGains::filtering_for(ImageTask& task) {
  Filtering filtering = common_;
  if (filtering.is_3d) filtering.options.z_spacing = z_spacing_for(task);
  PixelSize pixel;
  if (const auto value = first_calibrated(arguments_)) {
    pixel.first = pixel_width_for(*value, task.input.name(), task.input.info());
    pixel.second = *calibration_of(task.input.info()).y;
    std::vector<double> steps = {pixel.first, pixel.second};
    if (filtering.is_3d) steps.push_back(pixel.first * filtering.options.z_spacing);
    check_cutoffs(arguments_, task.input.name(), steps);
  }
  const std::scoped_lock lock(mutex_);
  const SharedOperation* const known = operations_.find(pixel);
  filtering.operation =
      known != nullptr ? *known : std::make_shared<const ImageOperation>(gains_for(task, pixel));
  operations_.insert(pixel, filtering.operation, 0);
  return filtering;
}

}  // namespace bandwright::cli
