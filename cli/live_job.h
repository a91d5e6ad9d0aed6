#pragma once

#include "sound_job.h"

namespace bandwright::cli {

/// Whether IN or OUT is a sound card. Throws if the other arguments do not go with the answer.
bool is_live(const SoundArguments& arguments);

/// `run_sound_job` for such arguments. It ends with its input, or at an interruption.
void run_live_job(const SoundArguments& arguments, const JobMaker& make_job, const RecordingShape& expected);

}  // namespace bandwright::cli
