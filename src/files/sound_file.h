// Sound files and pipes, as sources and sinks. The path "-" is standard input or output, as WAV.
#pragma once

#include <filesystem>
#include <memory>

#include "run/sink.h"
#include "run/source.h"

namespace bandwright::internal {

/// Finds the type from the contents. Samples come in the narrowest format that holds them exactly, and
/// as `f32` from a lossy codec. A file with no frames is an error, here or at the first read.
std::unique_ptr<Source> open_sound(const std::filesystem::path& path);

/// The format that `path`'s type of file will be written in: `shape.format` or, if that is only a default,
/// the nearest that the type holds. Throws if the type is unknown or cannot hold `shape`. Touches no file.
SampleFormat writable_format(const std::filesystem::path& path, const StreamShape& shape,
                             bool format_is_default);

/// Finds the type from the extension. `shape.frames`, where known, is the count that will be written.
/// Nothing appears at `path`, and an older file stays, until the sink is finished.
std::unique_ptr<Sink> create_sound(const std::filesystem::path& path, const StreamShape& shape);

}  // namespace bandwright::internal
