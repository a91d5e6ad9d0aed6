#pragma once

#include <cstdint>
#include <string_view>

#include "core/integers.h"
#include "run/source.h"

namespace bandwright::internal {

constexpr Index kIntegerTag = 1;
constexpr Index kFloatTag = 3;
constexpr Index kExtensibleTag = 0xFFFE;

/// An extensible format names its samples by a GUID: one of the tags above, then this.
constexpr std::string_view kSubformatSuffix{"\x00\x00\x00\x00\x10\x00\x80\x00\x00\xAA\x00\x38\x9B\x71", 14};

/// As a chunk's size it means "unknown" or, in RF64, "see the ds64 chunk".
constexpr Index kLargestRiffSize = 0xFFFFFFFF;

/// Whether the channel mask says no more than a file without one does: nothing, or plain mono or stereo.
constexpr bool is_usual_mask(const StreamShape& shape) {
  constexpr std::uint32_t kCentre = 0x4;
  constexpr std::uint32_t kLeftAndRight = 0x3;
  return shape.channel_mask == 0 || (shape.channels == 1 && shape.channel_mask == kCentre) ||
         (shape.channels == 2 && shape.channel_mask == kLeftAndRight);
}

}  // namespace bandwright::internal
