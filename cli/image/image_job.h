// What every image command does around its own work: check, read, explain or write, and report.
#pragma once

#include "image_options.h"
#include "image_work.h"

namespace bandwright::cli {

/// On IN, or with `--out-dir` on every input.
void run_image_job(const ImageArguments& arguments, const ImageJob& job);

}  // namespace bandwright::cli
