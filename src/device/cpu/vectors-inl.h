// Vectors of reals and of complex numbers. Like every -inl.h, this is read once for each instruction set.

#if defined(BANDWRIGHT_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_VECTORS_INL_H
#undef BANDWRIGHT_VECTORS_INL_H
#else
#define BANDWRIGHT_VECTORS_INL_H
#endif

#include <hwy/highway.h>

#include "core/integers.h"

// Arrays of vectors stay in registers only if every loop over them is unrolled.
#define BANDWRIGHT_UNROLL _Pragma("GCC unroll 16")

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::ScalableTag<T>;
template <class T>
using Vector = hn::Vec<Tag<T>>;
template <class T>
constexpr Index kLanes = static_cast<Index>(hn::MaxLanes(Tag<T>()));

template <class T>
HWY_INLINE Vector<T> load(const T* from) {
  return hn::LoadU(Tag<T>(), from);
}

template <class T>
HWY_INLINE void store(Vector<T> value, T* to) {
  hn::StoreU(value, Tag<T>(), to);
}

template <class T>
HWY_INLINE Vector<T> splat(T value) {
  return hn::Set(Tag<T>(), value);
}

/// In memory, a row: a vector of real parts, then one of imaginary parts.
template <class T>
struct Complex {
  Vector<T> re;
  Vector<T> im;
};

template <class T>
HWY_INLINE Complex<T> load_row(const T* rows, Index row) {
  return {load(rows + 2 * row * kLanes<T>), load(rows + (2 * row + 1) * kLanes<T>)};
}

template <class T>
HWY_INLINE void store_row(const Complex<T>& value, T* rows, Index row) {
  store(value.re, rows + 2 * row * kLanes<T>);
  store(value.im, rows + (2 * row + 1) * kLanes<T>);
}

template <class T>
HWY_INLINE Complex<T> add(const Complex<T>& a, const Complex<T>& b) {
  return {hn::Add(a.re, b.re), hn::Add(a.im, b.im)};
}

template <class T>
HWY_INLINE Complex<T> subtract(const Complex<T>& a, const Complex<T>& b) {
  return {hn::Sub(a.re, b.re), hn::Sub(a.im, b.im)};
}

template <class T>
HWY_INLINE Complex<T> multiply(const Complex<T>& a, const Complex<T>& b) {
  return {hn::NegMulAdd(a.im, b.im, hn::Mul(a.re, b.re)), hn::MulAdd(a.im, b.re, hn::Mul(a.re, b.im))};
}

/// a times the conjugate of b.
template <class T>
HWY_INLINE Complex<T> multiply_conjugate(const Complex<T>& a, const Complex<T>& b) {
  return {hn::MulAdd(a.im, b.im, hn::Mul(a.re, b.re)), hn::NegMulAdd(a.re, b.im, hn::Mul(a.im, b.re))};
}

/// a b + sum
template <class T>
HWY_INLINE Complex<T> multiply_add(const Complex<T>& a, const Complex<T>& b, const Complex<T>& sum) {
  return {hn::NegMulAdd(a.im, b.im, hn::MulAdd(a.re, b.re, sum.re)),
          hn::MulAdd(a.im, b.re, hn::MulAdd(a.re, b.im, sum.im))};
}

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
