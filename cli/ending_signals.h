// The signals that ask a program to end.
#pragma once

namespace bandwright::cli {

/// From here on they call `end_by_signal`. One that the caller has ignored, as `nohup` does, stays so.
void catch_ending_signals();

/// For a handler. Removes unfinished files, says why, and dies of the signal, so that a shell's loop stops
/// too.
void end_by_signal(int number);

}  // namespace bandwright::cli
