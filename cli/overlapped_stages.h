#pragma once

#include <functional>
#include <span>

#include "core/integers.h"

namespace bandwright::cli {

/// `slot` is the same at all stages of an item, and belongs to no other item meanwhile.
using Stage = std::function<void(internal::Index item, int slot)>;

/// Takes each item through the stages, with up to `slots` items under way at once. Each stage sees the items
/// one at a time, rising. The first exception stops the rest, and is thrown again here.
void overlap_stages(internal::Index items, int slots, std::span<const Stage> stages);

}  // namespace bandwright::cli
