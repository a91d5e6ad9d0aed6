// A PlanePass's transforms, in place, of a separate line in each lane.

#if defined(BANDWRIGHT_PLANE_TRANSFORM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_PLANE_TRANSFORM_INL_H
#undef BANDWRIGHT_PLANE_TRANSFORM_INL_H
#else
#define BANDWRIGHT_PLANE_TRANSFORM_INL_H
#endif

#include <algorithm>

#include "device/cpu/line_transform-inl.h"
#include "plan/image_launch.h"
#include "plan/image_pass.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

/// Entry `index` of a table of complex numbers, in every lane.
template <class T>
HWY_INLINE Complex<T> splat_entry(const T* table, Index index) {
  return {splat(table[2 * index]), splat(table[2 * index + 1])};
}

template <class T>
class PlaneTransform {
 public:
  explicit PlaneTransform(const PlanePass& pass)
      : length_(pass.length), points_(pass.points), line_(pass.points) {}

  [[nodiscard]] bool is_chirp() const { return points_ != length_; }
  /// Where a frequency lies between the two transforms.
  [[nodiscard]] Index row_of(Index frequency) const {
    return is_chirp() ? frequency : line_.rows()[frequency];
  }
  [[nodiscard]] Index frequency_of(Index row) const { return is_chirp() ? row : line_.frequencies()[row]; }
  [[nodiscard]] Index mirror_row_of(Index frequency) const {
    return row_of(frequency == 0 ? 0 : length_ - frequency);
  }

  /// There is room for the pass's points.
  void forward(Rows<T> rows, const ImageLaunch& launch) const {
    is_chirp() ? convolve(rows, launch, T{1}) : line_.run_in_place(rows);
  }

  void inverse(Rows<T> rows, const ImageLaunch& launch) const {
    is_chirp() ? convolve(rows, launch, T{-1}) : line_.undo(rows);
  }

 private:
  // With a sign of -1, by the tables' conjugates.
  HWY_NOINLINE void convolve(Rows<T> rows, const ImageLaunch& launch, T sign) const {
    const T* chirp = static_cast<const T*>(launch.tables.handle) + launch.geometry.tables.chirp;
    const T* filter = static_cast<const T*>(launch.tables.handle) + launch.geometry.tables.chirp_filter;
    const auto turn = [&](Index row, const T* entry) HWY_ATTR {
      rows.put(multiply(rows.get(row), {splat(entry[0]), splat(sign * entry[1])}), row);
    };
    for (Index row = 0; row < length_; ++row) turn(row, chirp + 2 * row);
    std::fill(rows.rows + length_ * rows.step, rows.rows + points_ * rows.step, T{0});
    line_.run_in_place(rows);
    for (Index row = 0; row < points_; ++row) turn(row, filter + 2 * line_.frequencies()[row]);
    line_.undo(rows);
    for (Index row = 0; row < length_; ++row) turn(row, chirp + 2 * row);
  }

  Index length_;
  Index points_;
  LineTransform<T> line_;
};

/// The rows that a padded line's points from `size` on stand for.
template <class T>
void pad_line(Rows<T> rows, Index size, Index length, const ImageLaunch& launch, Index first_index) {
  const std::int32_t* indices = static_cast<const std::int32_t*>(launch.tables.handle) + first_index;
  const Vector<T> zero = hn::Zero(Tag<T>());
  for (Index point = size; point < length; ++point)
    rows.put(indices[point] < 0 ? Complex<T>{zero, zero} : rows.get(indices[point]), point);
}

/// A spectrum lies in strips of one vector of columns, each of which a transform can work on where it is.
template <class T>
Rows<T> strip_of(Memory memory, const Planes& spectrum, Index plane, Index strip) {
  const Index strip_reals = 2 * kLanes<T> * round_up(spectrum.height, 2 * kLanes<T>);
  return {static_cast<T*>(memory.handle) + spectrum.offset + plane * spectrum.plane_stride +
          strip * strip_reals};
}

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
