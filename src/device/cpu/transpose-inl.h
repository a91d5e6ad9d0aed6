// Transposes a square of vectors in registers.

#if defined(BANDWRIGHT_TRANSPOSE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_TRANSPOSE_INL_H
#undef BANDWRIGHT_TRANSPOSE_INL_H
#else
#define BANDWRIGHT_TRANSPOSE_INL_H
#endif

#include "device/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

#if HWY_TARGET == HWY_AVX2

// AVX2 shuffles cheaply only within each half of a vector, so halves move once, at the end.
template <class T>
HWY_INLINE void transpose(Vector<T>* rows) {
  constexpr Index kHalf = kLanes<T> / 2;
  const Tag<T> tag;
  Vector<T> next[kLanes<T>];
  BANDWRIGHT_UNROLL for (int round = 0; round < exact_log2(kHalf); ++round) {
    BANDWRIGHT_UNROLL for (Index pair = 0; pair < kHalf; ++pair) {
      const Index base = pair / (kHalf / 2) * kHalf;
      const Index i = pair % (kHalf / 2);
      next[base + 2 * i] = hn::InterleaveLower(tag, rows[base + i], rows[base + i + kHalf / 2]);
      next[base + 2 * i + 1] = hn::InterleaveUpper(tag, rows[base + i], rows[base + i + kHalf / 2]);
    }
    BANDWRIGHT_UNROLL for (Index i = 0; i < kLanes<T>; ++i) rows[i] = next[i];
  }
  BANDWRIGHT_UNROLL for (Index i = 0; i < kHalf; ++i) {
    rows[i] = hn::ConcatLowerLower(tag, next[i + kHalf], next[i]);
    rows[i + kHalf] = hn::ConcatUpperUpper(tag, next[i + kHalf], next[i]);
  }
}

#elif HWY_TARGET == HWY_SCALAR

template <class T>
HWY_INLINE void transpose(Vector<T>* /*rows*/) {}

#else

// Dealing out the even and the odd elements rotates their numbers by one bit; a transpose is half a turn.
template <class T>
HWY_INLINE void transpose(Vector<T>* rows) {
  constexpr Index kHalf = kLanes<T> / 2;
  const Tag<T> tag;
  BANDWRIGHT_UNROLL for (int round = 0; round < exact_log2(kLanes<T>); ++round) {
    Vector<T> next[kLanes<T>];
    BANDWRIGHT_UNROLL for (Index i = 0; i < kHalf; ++i) {
      next[i] = hn::ConcatEven(tag, rows[2 * i + 1], rows[2 * i]);
      next[i + kHalf] = hn::ConcatOdd(tag, rows[2 * i + 1], rows[2 * i]);
    }
    BANDWRIGHT_UNROLL for (Index i = 0; i < kLanes<T>; ++i) rows[i] = next[i];
  }
}

#endif

template <class T>
HWY_INLINE void transpose_complex(Complex<T>* rows) {
  Vector<T> re[kLanes<T>];
  Vector<T> im[kLanes<T>];
  BANDWRIGHT_UNROLL for (Index i = 0; i < kLanes<T>; ++i) {
    re[i] = rows[i].re;
    im[i] = rows[i].im;
  }
  transpose<T>(re);
  transpose<T>(im);
  BANDWRIGHT_UNROLL for (Index i = 0; i < kLanes<T>; ++i) rows[i] = {re[i], im[i]};
}

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
