#pragma once

#include "files/input_file.h"
#include "files/signature.h"

namespace bandwright::internal {

/// Throws if a file ends before its container says it should, where libsndfile would silently give fewer
/// frames. Covers AIFF, CAF, big-endian WAV, AU, Ogg, and MP3 that states its size. Does nothing to a pipe.
void require_complete(const InputFile& file, Signature signature);

}  // namespace bandwright::internal
