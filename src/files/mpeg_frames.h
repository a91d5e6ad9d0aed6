// What the headers of MPEG audio frames tell, without decoding them.
#pragma once

#include <string_view>

#include "files/input_file.h"

namespace bandwright::internal {

/// Whether more frames follow one another than an encoder's padding, or chance in a tag, would explain.
bool holds_mpeg_stream(std::string_view bytes);

/// UTF-16 text, and bare samples that begin with -1, have the mark of MPEG-1 Layer I, and libsndfile would
/// decode noise from them. The real thing has the same mark again after one frame.
bool only_seems_mpeg(const InputFile& file);

}  // namespace bandwright::internal
