// What can be wrong with any sound input, worded once for all the readers.
#pragma once

#include <cstddef>
#include <span>

#include "files/input_faults.h"
#include "run/source.h"

namespace bandwright::internal {

[[noreturn]] void fail_before_samples(const InputFile& file);
[[noreturn]] void fail_without_frames(const InputFile& file);
/// For an input that ended after `frames` of the `declared` ones.
[[noreturn]] void fail_short_of_frames(const InputFile& file, Index frames, Index declared);

/// Throws unless a file of known size holds `declared` bytes of sound from `offset` on.
void require_bytes(const InputFile& file, Index offset, Index declared);

/// Throws at a NaN or an infinity. `first_frame` is where `frames` lies in the file.
void require_finite(const InputFile& file, const StreamShape& shape, std::span<const std::byte> frames,
                    Index first_frame);

}  // namespace bandwright::internal
