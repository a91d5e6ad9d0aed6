#include "psf_file.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "calibration.h"
#include "concerning.h"
#include "core/fail.h"
#include "kernel_file.h"

namespace bandwright::cli {
namespace {

using namespace internal;

constexpr auto kInvalid = ErrorCode::invalid_argument;

void check_rank(const KernelFile& file, bool is_3d) {
  if (file.info.is_vector) {
    fail(kInvalid, "{}: has one axis, but a PSF needs {}; reshape it", file.name,
         is_3d ? "three with --3d" : "two");
  }
  if (is_3d && file.info.planes() == 1) {
    fail(kInvalid, "{}: has one plane, but with --3d a PSF must be a volume; give a stack, or leave out --3d",
         file.name);
  }
}

}  // namespace

PsfFile read_psf(const std::filesystem::path& path, const DeconvolutionOptions& options, bool is_3d,
                 const ImageArguments& image, ImageJob& job) {
  KernelFile file = read_kernel(path, "--psf", "a PSF", is_3d, image, job);
  check_rank(file, is_3d);
  // Scaling to sum 1 turns a PSF over that has only negative values.
  const auto [lowest, highest] = std::ranges::minmax(file.values);
  if (options.method == DeconvolutionOptions::Method::richardson_lucy && lowest < 0 && highest > 0)
    job.warnings.push_back(
        fmt::format("{}: has negative values, which Richardson-Lucy treats as 0", file.name));
  Deblur deblur =
      concerning(file.name, [&] { return deconvolution_of(file.shape, std::move(file.values), options); });
  return {file.name, calibration_of(file.info), std::make_shared<const ImageOperation>(std::move(deblur))};
}

void compare_calibrations(const PsfFile& psf, bool is_3d, ImageTask& task) {
  constexpr double kAlikeWithin = 0.02;
  const Spacing picture = calibration_of(task.input.info());
  for (const auto& [letter, axis] : {std::pair{'x', &Spacing::x}, {'y', &Spacing::y}, {'z', &Spacing::z}}) {
    const std::optional<double>& own = picture.*axis;
    const std::optional<double>& other = psf.calibration.*axis;
    if (!own || !other || (letter == 'z' && !is_3d) || std::abs(*other / *own - 1) <= kAlikeWithin) continue;
    task.warnings.push_back(
        fmt::format("{}: its {} spacing is {:.4g}um, but that of {} is {:.4g}um; the PSF is taken pixel for "
                    "pixel, so resample it first",
                    task.input.name(), letter, *own, psf.name, *other));
    return;
  }
}

}  // namespace bandwright::cli
