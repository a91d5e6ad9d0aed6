#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "bandwright/view.h"

namespace bandwright {

enum class PixelType : std::uint8_t { u8, s8, u16, s16, u32, s32, f32, f64 };

namespace internal {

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

}  // namespace internal

/// What an image filter takes: a view of any type of pixel, whose last two axes are height and width. `Void`
/// is `const void` for an input, and otherwise `void`.
template <class Void>
class Pixels : public View<Void> {
 public:
  /// For a type that is known only at run time. Strides count pixels.
  Pixels(const View<Void>& view, PixelType type) : View<Void>(view), type_(type) {}

  // NOLINTBEGIN(google-explicit-constructor): converting is this type's purpose.
  template <internal::Pixel T>
    requires(std::is_convertible_v<T*, Void*>)
  Pixels(const View<T>& view)
      : Pixels({view.data(), view.shape(), view.strides(), view.location()}, internal::pixel_type_of<T>()) {}

  template <class Writable>
    requires(std::is_same_v<const Writable, Void> && !std::is_const_v<Writable>)
  Pixels(const Pixels<Writable>& other) : Pixels(other, other.type()) {}
  // NOLINTEND(google-explicit-constructor)

  [[nodiscard]] PixelType type() const { return type_; }

 private:
  PixelType type_;
};

/// A picture whose channels are interleaved, as an array of shape (channels, height, width).
template <class T>
View<T> interleaved_image(T* data, std::size_t channels, std::size_t height, std::size_t width,
                          Location location = Location::host) {
  const auto pixel = static_cast<std::ptrdiff_t>(channels);
  return {data, {channels, height, width}, {1, pixel * static_cast<std::ptrdiff_t>(width), pixel}, location};
}

}  // namespace bandwright
