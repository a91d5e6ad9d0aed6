// Sound files and pipes, as sources and sinks. The path "-" is standard input or output, as WAV.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "files/input_file.h"
#include "files/tags.h"
#include "run/sink.h"
#include "run/source.h"

namespace bandwright::internal {

/// Finds the type from the contents. Samples come in the narrowest format that holds them exactly, and
/// as `f32` from a lossy codec. A file with no frames is an error, here or at the first read.
std::unique_ptr<Source> open_sound(const std::filesystem::path& path);
/// Nothing of `file` has been read, other than by peeking.
std::unique_ptr<Source> open_sound(InputFile file);

/// Opens a file once more. Throws if it no longer has the shape that it had.
std::unique_ptr<Source> reopen_sound(const std::filesystem::path& path, const StreamShape& shape);
[[noreturn]] void fail_as_changed(const std::filesystem::path& path);

/// Whether a file is sound by its contents or, if it is damaged or of a type that is not read, by its name.
bool seems_to_be_sound(const std::filesystem::path& path);

/// Whether an extension, in lower case and with its dot, names a type that can be written.
bool is_writable_extension(std::string_view extension);

/// The format that `path`'s type of file will be written in: `shape.format` or, if that is only a default,
/// the nearest that the type holds. Throws if the type is unknown or cannot hold `shape`. Touches no file.
SampleFormat writable_format(const std::filesystem::path& path, const StreamShape& shape,
                             bool format_is_default);

/// Finds the type from the extension. `shape.frames`, where known, is the count that will be written.
/// Nothing appears at `path`, and an older file stays, until the sink is finished. `threads` encode FLAC.
std::unique_ptr<Sink> create_sound(const std::filesystem::path& path, const StreamShape& shape,
                                   const Tags& tags = {}, int threads = 1);

}  // namespace bandwright::internal
