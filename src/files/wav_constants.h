#pragma once

#include <string_view>

#include "core/integers.h"

namespace bandwright::internal {

constexpr Index kIntegerTag = 1;
constexpr Index kFloatTag = 3;
constexpr Index kExtensibleTag = 0xFFFE;

/// An extensible format names its samples by a GUID: one of the tags above, then this.
constexpr std::string_view kSubformatSuffix{"\x00\x00\x00\x00\x10\x00\x80\x00\x00\xAA\x00\x38\x9B\x71", 14};

/// As a chunk's size it means "unknown" or, in RF64, "see the ds64 chunk".
constexpr Index kLargestRiffSize = 0xFFFFFFFF;

}  // namespace bandwright::internal
