#include "core/pixel_type.h"

#include <algorithm>
#include <array>

namespace bandwright::internal {
namespace {

constexpr std::array<std::string_view, 8> kNames = {"u8", "s8", "u16", "s16", "u32", "s32", "f32", "f64"};

}  // namespace

std::string_view name_of(PixelType type) { return kNames.at(static_cast<std::size_t>(type)); }

std::optional<PixelType> parse_pixel_type(std::string_view name) {
  const auto* found = std::ranges::find(kNames, name);
  if (found == kNames.end()) return std::nullopt;
  return static_cast<PixelType>(found - kNames.begin());
}

}  // namespace bandwright::internal
