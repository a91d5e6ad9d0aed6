// The common sides, which fuse with the first and the last stage: whole tiles of interleaved points with
// no map or weights. tile_side-inl.h has the others.

#if defined(BANDWRIGHT_PLAIN_SIDES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_PLAIN_SIDES_INL_H
#undef BANDWRIGHT_PLAIN_SIDES_INL_H
#else
#define BANDWRIGHT_PLAIN_SIDES_INL_H
#endif

#include "core/aligned_memory.h"
#include "device/cpu/column_twiddles-inl.h"
#include "device/cpu/pairs-inl.h"
#include "device/cpu/stage-inl.h"
#include "device/cpu/transpose-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

/// Lines that lie side by side, times twiddles from no, one or two tables. Strides count reals.
template <class T, int Tables>
struct ColumnLoad {
  const T* pairs;
  Index stride;
  T sign;  ///< -0 to conjugate, else 0. Only a pass that is not twiddled can.
  TwiddleRows<T> twiddles;

  [[nodiscard]] HWY_INLINE Complex<T> get(Index point) const {
    const T* const row = pairs + point * stride;
    // The next tile's. Rows are too many and too far apart for the processor to see them coming.
    __builtin_prefetch(row + 2 * kLanes<T>, 0, 2);
    if constexpr (2 * kLanes<T> * sizeof(T) > kAlignment) __builtin_prefetch(row + 3 * kLanes<T>, 0, 2);
    const Complex<T> value = load_pairs(row);
    if constexpr (Tables > 0) return multiply(value, twiddles.template get < Tables == 2 > (point));
    return {value.re, hn::Xor(value.im, splat(sign))};
  }

  [[nodiscard]] HWY_INLINE ColumnLoad parts(Index point, Index span) const {
    return {opaque(pairs + point * stride), stride * span, sign,
            Tables > 0 ? twiddles.template parts < Tables == 2 > (point, span) : twiddles};
  }
};

/// For the last stage, which it puts in natural order.
template <class T>
struct ColumnStore {
  T* pairs;
  Index stride;
  const int* frequencies;
  Index frequency_step;
  T real_scale;
  T imaginary_scale;

  HWY_INLINE void put(const Complex<T>& value, Index k) const {
    store_pairs<T>({hn::Mul(value.re, splat(real_scale)), hn::Mul(value.im, splat(imaginary_scale))},
                   pairs + k * stride);
  }

  [[nodiscard]] HWY_INLINE ColumnStore parts(Index row, Index /*span*/) const {
    return {pairs + frequencies[row] * stride,
            opaque(frequency_step * stride),
            nullptr,
            0,
            real_scale,
            imaginary_scale};
  }
};

/// Stores `points` points, a whole number of vectors, of lines that are each contiguous and lie `stride`
/// reals apart. Point p is in row `order[p]`.
template <class T>
HWY_NOINLINE void store_transposed(const T* rows, const int* order, Index points, T* pairs, Index stride) {
  for (Index first = 0; first < points; first += kLanes<T>) {
    Complex<T> square[kLanes<T>];
    // One part at a time, as both would not fit the registers.
    Vector<T> part[kLanes<T>];
    BANDWRIGHT_UNROLL for (Index i = 0; i < kLanes<T>; ++i) part[i] = load_row(rows, order[first + i]).re;
    transpose<T>(part);
    BANDWRIGHT_UNROLL for (Index i = 0; i < kLanes<T>; ++i) square[i].re = part[i];
    BANDWRIGHT_UNROLL for (Index i = 0; i < kLanes<T>; ++i) part[i] = load_row(rows, order[first + i]).im;
    transpose<T>(part);
    T* line = pairs + 2 * first;
    BANDWRIGHT_UNROLL for (Index i = 0; i < kLanes<T>; ++i, line = opaque(line + stride))
        store_pairs<T>({square[i].re, part[i]}, line);
  }
}

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
