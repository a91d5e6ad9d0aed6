// The blocks of a FLAC file that hold no sound: comments, pictures, and the comment that places the channels.
#pragma once

#include <FLAC/format.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "files/tags.h"
#include "run/source.h"

namespace bandwright::internal {

/// The loudspeakers that FLAC assigns to more than two channels. 0 for fewer.
std::uint32_t implied_channel_mask(int channels);

/// The mask that a block of comments gives in the place of the implied one.
std::optional<std::uint32_t> stated_channel_mask(const FLAC__StreamMetadata& comments);

using FlacBlock = std::unique_ptr<FLAC__StreamMetadata, void (*)(FLAC__StreamMetadata*)>;

/// Whatever FLAC cannot hold is left out: a field's name that is not ASCII, or a block of over 16 MiB.
std::vector<FlacBlock> flac_blocks(const Tags& tags, const StreamShape& shape);

}  // namespace bandwright::internal
