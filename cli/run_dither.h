// How a configuration's last dither goes together with the output's own.
#pragma once

#include "sound_job.h"

namespace bandwright::cli {

/// Sees that no output of `job` lacks its default dither or gets it twice, and that normalising raises none.
void settle_dither(SoundJob& job, const SoundArguments& arguments);

}  // namespace bandwright::cli
