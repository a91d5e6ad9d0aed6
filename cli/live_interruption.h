#pragma once

namespace bandwright::cli {

/// From now on SIGINT, SIGTERM and SIGHUP only make `is_interrupted` true. One that comes over a second after
/// the first ends the program as usual, in case stopping has got stuck.
void catch_interruptions();

bool is_interrupted();

}  // namespace bandwright::cli
