#pragma once

#include "image_options.h"
#include "image_work.h"

namespace bandwright::cli {

/// Does every input into `--out-dir`, several at a time. Throws at the end if any of them failed.
void run_image_batch(const ImageArguments& arguments, const ImageJob& job);

}  // namespace bandwright::cli
