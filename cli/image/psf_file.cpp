#include "psf_file.h"

#include <cmath>
#include <utility>

#include "calibration.h"
#include "concerning.h"
#include "core/fail.h"
#include "image/psf_doubts.h"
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
  const KernelFile file = read_kernel(path, "--psf", "a PSF", is_3d, image, job);
  check_rank(file, is_3d);
  Deblur deblur = concerning(file.name, [&] { return deconvolution_of(file.shape, file.values, options); });
  const std::vector<std::string> doubts = doubts_about(file.name, file.shape, file.values, options.method);
  job.warnings.insert(job.warnings.end(), doubts.begin(), doubts.end());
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
