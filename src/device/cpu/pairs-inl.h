// Complex numbers as memory usually holds them: each real part beside its imaginary part.

#if defined(BANDWRIGHT_PAIRS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_PAIRS_INL_H
#undef BANDWRIGHT_PAIRS_INL_H
#else
#define BANDWRIGHT_PAIRS_INL_H
#endif

#include "device/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

template <class T>
HWY_INLINE Complex<T> load_pairs(const T* pairs) {
  Complex<T> value;
  hn::LoadInterleaved2(Tag<T>(), pairs, value.re, value.im);
  return value;
}

template <class T>
HWY_INLINE void store_pairs(const Complex<T>& value, T* pairs) {
#if HWY_TARGET == HWY_AVX3
  // Highway 1.0 takes six shuffles for what these two do.
  const hn::RebindToUnsigned<Tag<T>> indices;
  const auto lanes = hn::Iota(indices, 0);
  const auto lower = hn::Or(hn::ShiftRight<1>(lanes),
                            hn::ShiftLeft<exact_log2(kLanes<T>)>(hn::And(lanes, hn::Set(indices, 1))));
  const auto upper = hn::Add(lower, hn::Set(indices, kLanes<T> / 2));
  if constexpr (sizeof(T) == sizeof(float)) {
    _mm512_storeu_ps(pairs, _mm512_permutex2var_ps(value.re.raw, lower.raw, value.im.raw));
    _mm512_storeu_ps(pairs + kLanes<T>, _mm512_permutex2var_ps(value.re.raw, upper.raw, value.im.raw));
  } else {
    _mm512_storeu_pd(pairs, _mm512_permutex2var_pd(value.re.raw, lower.raw, value.im.raw));
    _mm512_storeu_pd(pairs + kLanes<T>, _mm512_permutex2var_pd(value.re.raw, upper.raw, value.im.raw));
  }
#else
  hn::StoreInterleaved2(value.re, value.im, Tag<T>(), pairs);
#endif
}

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
