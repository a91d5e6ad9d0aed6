// The common sides, which fuse with the first and the last stage: whole tiles of interleaved points with
// no map or weights. tile_side-inl.h has the others.

#if defined(BANDWRIGHT_PLAIN_SIDES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_PLAIN_SIDES_INL_H
#undef BANDWRIGHT_PLAIN_SIDES_INL_H
#else
#define BANDWRIGHT_PLAIN_SIDES_INL_H
#endif

#include "device/cpu/column_twiddles-inl.h"
#include "device/cpu/pairs-inl.h"
#include "device/cpu/transpose-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

/// Lines that lie side by side. Strides count reals.
template <class T, bool Twiddled>
struct ColumnLoad {
  const T* pairs;
  Index stride;
  Vector<T> sign;  ///< -0 to conjugate, else 0.
  TwiddleRows<T> twiddles;

  [[nodiscard]] HWY_INLINE Complex<T> get(Index point) const {
    Complex<T> value = load_pairs(pairs + point * stride);
    value.im = hn::Xor(value.im, sign);
    if constexpr (Twiddled) value = multiply(value, twiddles.get(point));
    return value;
  }
};

template <class T>
struct ColumnStore {
  T* pairs;
  Index stride;
  const int* frequencies;
  Complex<T> scales;  ///< One for each part.

  HWY_INLINE void put(const Complex<T>& value, Index row) const {
    store_pairs<T>({hn::Mul(value.re, scales.re), hn::Mul(value.im, scales.im)},
                   pairs + frequencies[row] * stride);
  }
};

/// Stores `points` points, a whole number of vectors, of lines that are each contiguous and lie `stride`
/// reals apart. Point p is in row `order[p]`.
template <class T>
HWY_NOINLINE void store_transposed(const T* rows, const int* order, Index points, T* pairs, Index stride) {
  for (Index first = 0; first < points; first += kLanes<T>) {
    Complex<T> square[kLanes<T>];
    BANDWRIGHT_UNROLL for (Index i = 0; i < kLanes<T>; ++i) square[i] = load_row(rows, order[first + i]);
    transpose_complex(square);
    BANDWRIGHT_UNROLL for (Index line = 0; line < kLanes<T>; ++line)
        store_pairs(square[line], pairs + line * stride + 2 * first);
  }
}

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
