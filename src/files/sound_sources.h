// The readers behind `open_sound`.
#pragma once

#include <memory>

#include "files/input_file.h"
#include "files/signature.h"
#include "files/wav_layout.h"
#include "run/source.h"

namespace bandwright::internal {

/// `file` is at its first sample.
std::unique_ptr<Source> open_wav(InputFile file, const WavLayout& layout);

/// `signature` is `flac` or `ogg_flac`.
std::unique_ptr<Source> open_flac(InputFile file, Signature signature);

/// `file` has a known size, and is read from its start.
std::unique_ptr<Source> open_with_sndfile(InputFile file, Signature signature);

}  // namespace bandwright::internal
