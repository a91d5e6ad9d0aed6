#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>

#include "bandwright/pixels.h"
#include "bandwright/precision.h"

namespace bandwright::internal {

/// Calls `visit` with a zero of that type.
template <class Visit>
constexpr auto with_pixel_type(PixelType type, const Visit& visit) {
  switch (type) {
    case PixelType::u8: return visit(std::uint8_t{});
    case PixelType::s8: return visit(std::int8_t{});
    case PixelType::u16: return visit(std::uint16_t{});
    case PixelType::s16: return visit(std::int16_t{});
    case PixelType::u32: return visit(std::uint32_t{});
    case PixelType::s32: return visit(std::int32_t{});
    case PixelType::f32: return visit(float{});
    default: return visit(double{});
  }
}

constexpr int bytes_of(PixelType type) {
  return with_pixel_type(type, [](auto zero) { return static_cast<int>(sizeof zero); });
}

constexpr double lowest_of(PixelType type) {
  return with_pixel_type(type,
                         []<class T>(T) { return static_cast<double>(std::numeric_limits<T>::lowest()); });
}

constexpr double highest_of(PixelType type) {
  return with_pixel_type(type, []<class T>(T) { return static_cast<double>(std::numeric_limits<T>::max()); });
}

constexpr bool is_float(PixelType type) { return type == PixelType::f32 || type == PixelType::f64; }
constexpr bool is_unsigned(PixelType type) { return lowest_of(type) == 0; }

constexpr PixelType pixels_of(Precision precision) {
  return precision == Precision::float32 ? PixelType::f32 : PixelType::f64;
}

/// The least that holds every value of the type.
constexpr Precision precision_for(PixelType type) {
  return bytes_of(type) >= 4 && type != PixelType::f32 ? Precision::float64 : Precision::float32;
}

/// Such as "u8".
std::string_view name_of(PixelType type);
std::optional<PixelType> parse_pixel_type(std::string_view name);

}  // namespace bandwright::internal
