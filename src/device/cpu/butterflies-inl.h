// Short transforms in registers, a separate one in each lane.

#if defined(BANDWRIGHT_BUTTERFLIES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_BUTTERFLIES_INL_H
#undef BANDWRIGHT_BUTTERFLIES_INL_H
#else
#define BANDWRIGHT_BUTTERFLIES_INL_H
#endif

#include "device/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

/// The sign of the exponent.
constexpr int kForward = -1;
constexpr int kInverse = 1;

/// cos(2 pi step / 16), for steps up to 8.
constexpr double cosine_of_sixteenths(int step) {
  constexpr double kQuadrant[] = {1, 0.92387953251128675613, 0.70710678118654752440, 0.38268343236508977173,
                                  0};
  return step <= 4 ? kQuadrant[step] : -kQuadrant[8 - step];
}

/// (even + w odd, even - w odd) for w = exp(Sign 2 pi i Step / 16).
template <int Step, int Sign, class T>
HWY_INLINE void butterfly(const Complex<T>& even, const Complex<T>& odd, Complex<T>& sum,
                          Complex<T>& difference) {
  if constexpr (Step == 0) {
    sum = add(even, odd);
    difference = subtract(even, odd);
  } else if constexpr (Step == 4) {
    (Sign > 0 ? sum : difference) = Complex<T>{hn::Sub(even.re, odd.im), hn::Add(even.im, odd.re)};
    (Sign > 0 ? difference : sum) = Complex<T>{hn::Add(even.re, odd.im), hn::Sub(even.im, odd.re)};
  } else {
    // With w = cos (1 + i tan), that takes six multiply-adds.
    constexpr double kCosine = cosine_of_sixteenths(Step);
    constexpr double kSine = Sign * cosine_of_sixteenths(Step < 4 ? 4 - Step : Step - 4);
    const Vector<T> cosine = splat(static_cast<T>(kCosine));
    const Vector<T> tangent = splat(static_cast<T>(kSine / kCosine));
    const Complex<T> turned = {hn::NegMulAdd(tangent, odd.im, odd.re), hn::MulAdd(tangent, odd.re, odd.im)};
    sum = {hn::MulAdd(cosine, turned.re, even.re), hn::MulAdd(cosine, turned.im, even.im)};
    difference = {hn::NegMulAdd(cosine, turned.re, even.re), hn::NegMulAdd(cosine, turned.im, even.im)};
  }
}

template <int Radix, int Sign, int K = 0, class T>
HWY_INLINE void join_halves(const Complex<T>* even, const Complex<T>* odd, Complex<T>* out) {
  butterfly<K * 16 / Radix, Sign>(even[K], odd[K], out[K], out[K + Radix / 2]);
  if constexpr (K + 1 < Radix / 2) join_halves<Radix, Sign, K + 1>(even, odd, out);
}

/// out[k] = sum over j of in[j Stride] exp(Sign 2 pi i j k / Radix), for a power of two up to 16.
template <int Radix, int Sign, Index Stride = 1, class T>
HWY_INLINE void short_transform(const Complex<T>* in, Complex<T>* out) {
  if constexpr (Radix == 1) {
    out[0] = in[0];
  } else {
    Complex<T> even[Radix / 2];
    Complex<T> odd[Radix / 2];
    short_transform<Radix / 2, Sign, 2 * Stride>(in, even);
    short_transform<Radix / 2, Sign, 2 * Stride>(in + Stride, odd);
    join_halves<Radix, Sign>(even, odd, out);
  }
}

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
