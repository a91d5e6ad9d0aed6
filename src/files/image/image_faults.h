// What can be wrong with any picture, worded once for all the readers.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "files/image/image.h"
#include "files/input_faults.h"
#include "files/input_file.h"

namespace bandwright::internal {

/// Throws if the size of `file` is known and under `least_bytes`, which is what the picture needs at best.
void require_plausible(const InputFile& file, const ImageInfo& info, double least_bytes);

/// These three throw if the file is short of the bytes that its pixels need.
void require_pixels(const InputFile& file, Index held, Index needed);
void skip_pixels(InputFile& file, Index bytes);
void read_pixels(const InputFile& file, Index offset, std::span<std::byte> bytes);

/// For a header that is read a second time.
void require_unchanged(const InputFile& file, const ImageInfo& before, const ImageInfo& now);

/// For a file that is valid. `what` follows "is", such as "a CMYK JPEG".
[[noreturn]] void fail_unreadable(const InputFile& file, std::string_view what, std::string_view remedy);

/// Throws unless the two can be planes of one stack. `part` is such as "page", and `number` counts from 1.
void require_alike(const InputFile& file, std::string_view part, Index number, const ImageInfo& first,
                   const ImageInfo& other);

}  // namespace bandwright::internal
