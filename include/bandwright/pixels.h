#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "bandwright/view.h"

namespace bandwright {

enum class PixelType : std::uint8_t { u8, s8, u16, s16, u32, s32, f32, f64 };

template <class T>
concept Pixel =
    std::is_same_v<std::remove_const_t<T>, float> || std::is_same_v<std::remove_const_t<T>, double> ||
    (std::is_integral_v<T> && sizeof(T) <= 4 && !std::is_same_v<std::remove_const_t<T>, bool>);

template <Pixel T>
constexpr PixelType pixel_type_of() {
  if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? PixelType::f32 : PixelType::f64;
  if (std::is_signed_v<T>)
    return sizeof(T) == 1 ? PixelType::s8 : sizeof(T) == 2 ? PixelType::s16 : PixelType::s32;
  return sizeof(T) == 1 ? PixelType::u8 : sizeof(T) == 2 ? PixelType::u16 : PixelType::u32;
}

/// What an image filter takes: a view of any type of pixel, whose last two axes are height and width. It is
/// only a parameter, and refers to its argument. `Void` is `const void` for an input, and otherwise `void`.
template <class Void>
class Pixels {
 public:
  template <Pixel T>
    requires(std::is_convertible_v<T*, Void*>)
  // NOLINTNEXTLINE(google-explicit-constructor): converting is this type's whole purpose.
  Pixels(const View<T>& view)
      : data_(view.data()),
        type_(pixel_type_of<T>()),
        shape_(view.shape()),
        strides_(view.strides()),
        location_(view.location()) {}

  [[nodiscard]] Void* data() const { return data_; }
  [[nodiscard]] PixelType type() const { return type_; }
  [[nodiscard]] std::span<const std::size_t> shape() const { return shape_; }
  [[nodiscard]] std::span<const std::ptrdiff_t> strides() const { return strides_; }
  [[nodiscard]] Location location() const { return location_; }

 private:
  Void* data_;
  PixelType type_;
  std::span<const std::size_t> shape_;
  std::span<const std::ptrdiff_t> strides_;
  Location location_;
};

/// A picture whose channels are interleaved, as an array of shape (channels, height, width).
template <class T>
View<T> interleaved_image(T* data, std::size_t channels, std::size_t height, std::size_t width,
                          Location location = Location::host) {
  const auto pixel = static_cast<std::ptrdiff_t>(channels);
  return {data, {channels, height, width}, {1, pixel * static_cast<std::ptrdiff_t>(width), pixel}, location};
}

}  // namespace bandwright
