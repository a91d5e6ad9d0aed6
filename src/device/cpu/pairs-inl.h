// Complex numbers as memory usually holds them: each real part beside its imaginary part.

#if defined(BANDWRIGHT_PAIRS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_PAIRS_INL_H
#undef BANDWRIGHT_PAIRS_INL_H
#else
#define BANDWRIGHT_PAIRS_INL_H
#endif

#include <algorithm>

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

/// Which pair a lane holds in the two functions below, and the other way round. On AVX2 they keep within
/// blocks of 128 bits, which halves their shuffles.
template <class T>
constexpr int shuffled_lane(int lane) {
  if (HWY_TARGET != HWY_AVX2) return lane;
  constexpr int kQuarter = std::max<int>(1, kLanes<T> / 4);
  constexpr int kQuarters[] = {0, 2, 1, 3};
  return kQuarters[lane / kQuarter] * kQuarter + lane % kQuarter;
}

template <class T>
HWY_INLINE Complex<T> load_shuffled_pairs(const T* pairs) {
#if HWY_TARGET == HWY_AVX2
  const Vector<T> first = load(pairs), second = load(pairs + kLanes<T>);
  if constexpr (sizeof(T) == sizeof(float)) {
    // Highway 1.0 has no name for these.
    return {{_mm256_shuffle_ps(first.raw, second.raw, 0x88)},
            {_mm256_shuffle_ps(first.raw, second.raw, 0xdd)}};
  } else {
    return {hn::InterleaveLower(Tag<T>(), first, second), hn::InterleaveUpper(Tag<T>(), first, second)};
  }
#else
  return load_pairs(pairs);
#endif
}

template <class T>
HWY_INLINE void store_shuffled_pairs(const Complex<T>& value, T* pairs) {
#if HWY_TARGET == HWY_AVX2
  store(hn::InterleaveLower(Tag<T>(), value.re, value.im), pairs);
  store(hn::InterleaveUpper(Tag<T>(), value.re, value.im), pairs + kLanes<T>);
#else
  store_pairs(value, pairs);
#endif
}

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
