// The point spread function that `--psf` names.
#pragma once

#include <filesystem>
#include <string>

#include "image_work.h"

namespace bandwright::cli {

struct PsfFile {
  std::string name;
  internal::Spacing calibration;
  SharedOperation deblur;
};

/// Throws unless it is one plane, or with `is_3d` one volume, that can be scaled to sum 1. Notes the file and
/// its warnings in the job.
PsfFile read_psf(const std::filesystem::path& path, const DeconvolutionOptions& options, bool is_3d,
                 const ImageArguments& image, ImageJob& job);

/// A PSF is never resampled. So this warns if both files are calibrated, and their pixels differ in size.
void compare_calibrations(const PsfFile& psf, bool is_3d, ImageTask& task);

}  // namespace bandwright::cli
