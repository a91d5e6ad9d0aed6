// Loads and stores of a tile, for every kind of side. Row p holds point p of each of its lines.

#if defined(BANDWRIGHT_TILE_SIDE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_TILE_SIDE_INL_H
#undef BANDWRIGHT_TILE_SIDE_INL_H
#else
#define BANDWRIGHT_TILE_SIDE_INL_H
#endif

#include <algorithm>

#include "device/cpu/column_twiddles-inl.h"
#include "device/cpu/line_tiles.h"
#include "device/cpu/strand-inl.h"
#include "device/cpu/transpose-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

/// A table of complex factors, by index.
template <class T>
struct IndexedFactors {
  const T* pairs;
  Index length;

  /// For the lines of a tile at one point; zero beyond the table.
  [[nodiscard]] HWY_INLINE Complex<T> get(Index index, Index index_step) const {
    if (index_step == 1 && index + kLanes<T> <= length) return load_pairs(pairs + 2 * index);
    if (index_step == 0 && index < length) return {splat(pairs[2 * index]), splat(pairs[2 * index + 1])};
    const Points<T> table{
        .first = const_cast<T*>(pairs), .map = TransformPass::Map::bounded, .length = length};
    return table.get({.element = index, .index = index, .index_step = 1, .count = kLanes<T>});
  }
};

template <class T>
class TileSide {
 public:
  /// `element` is where the tile begins on this side, and `line_stride` how far apart its lines lie.
  TileSide(const TransformPass& pass, const TransformPass::Side& kind, const TransformLaunch& launch,
           const TransformSide& side, const Parts& memory, const LineTile& tile, Index element,
           Index line_stride)
      : kind_(kind),
        launch_(launch),
        side_(side),
        tile_(tile),
        memory_{.first = static_cast<T*>(memory.first.handle),
                .imaginary = static_cast<T*>(memory.imaginary.handle),
                .storage = kind.storage,
                .map = kind.map,
                .length = side.length,
                .index_stride = kind.map == TransformPass::Map::even_then_odd
                                    ? side.point_stride / launch.geometry.columns
                                    : 0},
        points_(pass.points),
        element_(element),
        line_stride_(line_stride) {}

  HWY_NOINLINE void fetch(T* rows, const VectorTwiddles<T>& twiddles) const {
    const Points<T> memory = memory_;
    if (is_along_lines()) {
      for (Index first = 0; first < points_; first += kLanes<T>) {
        for (Index line = 0; line < kLanes<T>; ++line) {
          const Vector<T> zero = hn::Zero(Tag<T>());
          store_row(line < tile_.lines ? memory.get(along(line, first)) : Complex<T>{zero, zero}, rows,
                    first + line);
        }
        transpose_rows(rows + 2 * kLanes<T> * first);
      }
    } else {
      for (Index point = 0; point < points_; ++point) store_row(memory.get(across(point)), rows, point);
    }
    if (kind_.map == TransformPass::Map::half_spectrum) make_ends_real(rows, nullptr, T{0.5});
    if (side_.conjugated) {
      for (Index point = 0; point < points_; ++point) {
        T* imaginary = rows + (2 * point + 1) * kLanes<T>;
        store(hn::Neg(load(imaginary)), imaginary);
      }
    }
    apply_factors(rows, nullptr, twiddles);
  }

  /// Point p is in row `order[p]`. The rows are overwritten.
  HWY_NOINLINE void deliver(T* rows, const int* order, const VectorTwiddles<T>& twiddles) const {
    apply_factors(rows, order, twiddles);
    if (kind_.map == TransformPass::Map::half_spectrum) make_ends_real(rows, order, T{1});
    const Points<T> memory = memory_;
    const Vector<T> scale = splat(static_cast<T>(launch_.geometry.scale));
    const Vector<T> signed_scale = side_.conjugated ? hn::Neg(scale) : scale;
    if (!is_along_lines()) {
      for (Index point = 0; point < points_; ++point) {
        const Complex<T> value = load_row(rows, order[point]);
        memory.put({hn::Mul(value.re, scale), hn::Mul(value.im, signed_scale)}, across(point));
      }
      return;
    }
    alignas(64) T square[2 * kLanes<T> * kLanes<T>];
    for (Index first = 0; first < points_; first += kLanes<T>) {
      for (Index i = 0; i < kLanes<T>; ++i)
        store_row(load_row(rows, order[std::min(first + i, points_ - 1)]), square, i);
      transpose_rows(square);
      for (Index line = 0; line < tile_.lines; ++line) {
        const Complex<T> value = load_row(square, line);
        memory.put({hn::Mul(value.re, scale), hn::Mul(value.im, signed_scale)}, along(line, first));
      }
    }
  }

 private:
  [[nodiscard]] Index column_step() const { return launch_.geometry.axes[0].column_step; }
  [[nodiscard]] Index index_of(Index point) const { return point * launch_.geometry.columns + tile_.column; }

  // Contiguous points are worth a transposition if there are more of them than a few.
  [[nodiscard]] bool is_along_lines() const {
    return side_.point_stride == 1 && line_stride_ != 1 && 4 * points_ > kLanes<T>;
  }

  [[nodiscard]] Strand across(Index point) const {
    return {element_ + point * side_.point_stride, tile_.lines == 1 ? 1 : line_stride_, index_of(point),
            column_step(), tile_.lines};
  }

  [[nodiscard]] Strand along(Index line, Index first) const {
    return {element_ + line * line_stride_ + first, 1, index_of(first) + line * column_step(),
            launch_.geometry.columns, std::min(kLanes<T>, points_ - first)};
  }

  static HWY_NOINLINE void transpose_rows(T* square) {
    for (T* part : {square, square + kLanes<T>}) {
      Vector<T> vectors[kLanes<T>];
      BANDWRIGHT_UNROLL for (Index i = 0; i < kLanes<T>; ++i) vectors[i] = load(part + 2 * kLanes<T> * i);
      transpose<T>(vectors);
      BANDWRIGHT_UNROLL for (Index i = 0; i < kLanes<T>; ++i) store(vectors[i], part + 2 * kLanes<T> * i);
    }
  }

  void make_ends_real(T* rows, const int* order, T scale) const {
    make_real(rows, order, 0, scale);
    if (launch_.geometry.nyquist > 0) make_real(rows, order, launch_.geometry.nyquist, scale);
  }

  void make_real(T* rows, const int* order, Index index, T scale) const {
    const Index point = index / launch_.geometry.columns;
    const Index column = index % launch_.geometry.columns;
    T* row = rows + 2 * kLanes<T> * (order != nullptr ? order[point] : point);
    for (Index line = 0; line < tile_.lines; ++line) {
      if (tile_.column + line * column_step() != column) continue;
      row[line] *= scale;
      row[kLanes<T> + line] = 0;
    }
  }

  void apply_factors(T* rows, const int* order, const VectorTwiddles<T>& twiddles) const {
    if (kind_.weighted) {
      const IndexedFactors<T> weights{static_cast<const T*>(launch_.tables.handle) + 2 * side_.weights,
                                      side_.length};
      for (Index point = 0; point < points_ && index_of(point) < side_.length; ++point) {
        const Index row = order != nullptr ? order[point] : point;
        store_row(multiply(load_row(rows, row), weights.get(index_of(point), column_step())), rows, row);
      }
    }
    if (!kind_.twiddled) return;
    const Index lane = tile_.column % kLanes<T>;
    const TwiddleRows<T> factors = twiddles.rows_from(tile_.column - lane);
    for (Index point = 0; point < points_; ++point) {
      const Index row = order != nullptr ? order[point] : point;
      Complex<T> factor =
          factors.coarse != nullptr ? factors.template get<true>(point) : factors.template get<false>(point);
      if (column_step() == 0) factor = spread_lane(factor, lane);
      store_row(multiply(load_row(rows, row), factor), rows, row);
    }
  }

  static HWY_INLINE Complex<T> spread_lane(const Complex<T>& value, Index lane) {
    alignas(64) T row[2 * kLanes<T>];
    store_row(value, row, 0);
    return {splat(row[lane]), splat(row[kLanes<T> + lane])};
  }

  const TransformPass::Side& kind_;
  const TransformLaunch& launch_;
  const TransformSide& side_;
  const LineTile& tile_;
  Points<T> memory_;
  Index points_;
  Index element_;
  Index line_stride_;
};

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
