#include "core/sample_format.h"

#include <algorithm>
#include <array>

namespace bandwright::internal {
namespace {

constexpr std::array<std::string_view, 5> kFormatNames = {"s16", "s24", "s32", "f32", "f64"};

}  // namespace

std::string_view name_of(SampleFormat format) { return kFormatNames.at(static_cast<std::size_t>(format)); }

std::string_view name_of(Precision precision) {
  return precision == Precision::float32 ? "single" : "double";
}

std::optional<SampleFormat> parse_sample_format(std::string_view name) {
  const auto* found = std::ranges::find(kFormatNames, name);
  if (found == kFormatNames.end()) return std::nullopt;
  return static_cast<SampleFormat>(found - kFormatNames.begin());
}

}  // namespace bandwright::internal
