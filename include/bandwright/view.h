#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <initializer_list>
#include <span>
#include <type_traits>

#include "bandwright/error.h"

namespace bandwright {

enum class Location {
  host,    ///< Ordinary memory, which is copied to and from a GPU as needed.
  device,  ///< Memory of the device that does the work: a CUDA pointer, or for the CPU any.
};

/// An array that somebody else owns. Strides count elements, and may be negative.
template <class T>
class View {
 public:
  static constexpr std::size_t kMaxRank = 32;

  View(T* data, std::span<const std::size_t> shape, std::span<const std::ptrdiff_t> strides,
       Location location = Location::host)
      : data_(data), rank_(shape.size()), location_(location) {
    if (rank_ > kMaxRank || strides.size() != rank_) {
      throw Error(ErrorCode::invalid_argument, "a view has at most 32 axes, and one stride for each");
    }
    std::ranges::copy(shape, shape_.begin());
    std::ranges::copy(strides, strides_.begin());
  }

  View(T* data, std::initializer_list<std::size_t> shape, std::initializer_list<std::ptrdiff_t> strides,
       Location location = Location::host)
      : View(data, std::span(shape), std::span(strides), location) {}

  /// Any view can be read.
  template <class Writable>
    requires(std::is_same_v<const Writable, T> && !std::is_const_v<Writable>)
  // NOLINTNEXTLINE(google-explicit-constructor): as implicit as T* to const T*.
  View(const View<Writable>& other) : View(other.data(), other.shape(), other.strides(), other.location()) {}

  [[nodiscard]] T* data() const { return data_; }
  [[nodiscard]] std::span<const std::size_t> shape() const { return {shape_.data(), rank_}; }
  [[nodiscard]] std::span<const std::ptrdiff_t> strides() const { return {strides_.data(), rank_}; }
  [[nodiscard]] Location location() const { return location_; }

 private:
  T* data_;
  std::size_t rank_;
  std::array<std::size_t, kMaxRank> shape_{};
  std::array<std::ptrdiff_t, kMaxRank> strides_{};
  Location location_;
};

/// An array in C order, with no gaps.
template <class T>
View<T> dense(T* data, std::span<const std::size_t> shape, Location location = Location::host) {
  std::array<std::ptrdiff_t, View<T>::kMaxRank> strides{};
  const std::size_t rank = std::min(shape.size(), strides.size());
  std::size_t stride = 1;
  for (std::size_t axis = rank; axis-- > 0; stride *= shape[axis])
    strides[axis] = static_cast<std::ptrdiff_t>(stride);
  return {data, shape, std::span(strides).first(rank), location};
}

template <class T>
View<T> dense(T* data, std::initializer_list<std::size_t> shape, Location location = Location::host) {
  return dense(data, std::span(shape), location);
}

/// Sound of shape (channels, frames), with each channel in one piece.
template <class T>
View<T> planar(T* data, std::size_t channels, std::size_t frames, Location location = Location::host) {
  return {data, {channels, frames}, {static_cast<std::ptrdiff_t>(frames), 1}, location};
}

/// Sound of shape (channels, frames), with each frame in one piece.
template <class T>
View<T> interleaved(T* data, std::size_t channels, std::size_t frames, Location location = Location::host) {
  return {data, {channels, frames}, {1, static_cast<std::ptrdiff_t>(channels)}, location};
}

}  // namespace bandwright
