#pragma once

#include "sound_job.h"

namespace bandwright::cli {

/// What `run_sound_job` does with `--out-dir`. If any input fails it throws, once the others are done.
void run_sound_batch(const SoundArguments& arguments, const JobMaker& make_job);

}  // namespace bandwright::cli
