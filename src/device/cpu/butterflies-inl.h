// Short transforms in registers, a separate one in each lane.

#if defined(BANDWRIGHT_BUTTERFLIES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_BUTTERFLIES_INL_H
#undef BANDWRIGHT_BUTTERFLIES_INL_H
#else
#define BANDWRIGHT_BUTTERFLIES_INL_H
#endif

#include <algorithm>
#include <array>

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

struct Root {
  double cosine;
  double sine;
};

/// exp(2 pi i k / size), for an odd size from 3 to 13.
constexpr Root odd_root(int k, int size) {
  // For each size, the roots from 1 to size / 2.
  constexpr Root kRoots[] = {
      {-0.5000000000000000000, 0.8660254037844386468}, {0.3090169943749474241, 0.9510565162951535721},
      {-0.8090169943749474241, 0.5877852522924731292}, {0.6234898018587335305, 0.7818314824680298087},
      {-0.2225209339563144043, 0.9749279121818236070}, {-0.9009688679024191262, 0.4338837391175581205},
      {0.7660444431189780352, 0.6427876096865393263},  {0.1736481776669303489, 0.9848077530122080594},
      {-0.5000000000000000000, 0.8660254037844386468}, {-0.9396926207859083841, 0.3420201433256687330},
      {0.8412535328311811689, 0.5406408174555975821},  {0.4154150130018864255, 0.9096319953545183714},
      {-0.1423148382732851404, 0.9898214418809327324}, {-0.6548607339452850641, 0.7557495743542582838},
      {-0.9594929736144973899, 0.2817325568414296977}, {0.8854560256532098959, 0.4647231720437685457},
      {0.5680647467311558025, 0.8229838658936563946},  {0.1205366802553230533, 0.9927088740980539928},
      {-0.3546048870425356260, 0.9350162426854148234}, {-0.7485107481711010986, 0.6631226582407952024},
      {-0.9709418174260520272, 0.2393156642875577671}};
  const int half = size / 2;
  const int turn = k % size;
  if (turn == 0) return {1, 0};
  const Root root = kRoots[half * (half - 1) / 2 + std::min(turn, size - turn) - 1];
  return {root.cosine, turn <= half ? root.sine : -root.sine};
}

template <int Size>
constexpr auto kOddRoots = [] {
  std::array<Root, Size> roots{};
  for (int k = 0; k < Size; ++k) roots[k] = odd_root(k, Size);
  return roots;
}();

/// Points j and Size - j meet the same cosines and opposite sines, and so do frequencies k and Size - k.
template <int Size, int Sign, class T>
HWY_INLINE void odd_transform(const Complex<T>* in, Complex<T>* out) {
  Complex<T> sums[Size / 2 + 1];
  Complex<T> differences[Size / 2 + 1];
  out[0] = in[0];
  BANDWRIGHT_UNROLL for (int j = 1; j <= Size / 2; ++j) {
    sums[j] = add(in[j], in[Size - j]);
    differences[j] = subtract(in[j], in[Size - j]);
    out[0] = add(out[0], sums[j]);
  }
  BANDWRIGHT_UNROLL for (int k = 1; k <= Size / 2; ++k) {
    Complex<T> even = in[0];
    const Vector<T> first_sine = splat(static_cast<T>(kOddRoots<Size>[k].sine));
    Complex<T> odd = {hn::Mul(first_sine, differences[1].re), hn::Mul(first_sine, differences[1].im)};
    BANDWRIGHT_UNROLL for (int j = 1; j <= Size / 2; ++j) {
      const Vector<T> cosine = splat(static_cast<T>(kOddRoots<Size>[j * k % Size].cosine));
      const Vector<T> sine = splat(static_cast<T>(kOddRoots<Size>[j * k % Size].sine));
      even = {hn::MulAdd(cosine, sums[j].re, even.re), hn::MulAdd(cosine, sums[j].im, even.im)};
      if (j > 1)
        odd = {hn::MulAdd(sine, differences[j].re, odd.re), hn::MulAdd(sine, differences[j].im, odd.im)};
    }
    butterfly<4, Sign>(even, odd, out[k], out[Size - k]);
  }
}

/// Points in registers.
template <class T>
struct Held {
  Complex<T>* points;

  [[nodiscard]] HWY_INLINE Complex<T> get(int j) const { return points[j]; }
  HWY_INLINE void put(const Complex<T>& value, int j) const { points[j] = value; }
};

template <int Radix, int Sign, int K = 0, class T, class To>
HWY_INLINE void join_halves(const Complex<T>* even, const Complex<T>* odd, const To& to) {
  Complex<T> sum;
  Complex<T> difference;
  butterfly<K * 16 / Radix, Sign>(even[K], odd[K], sum, difference);
  to.put(sum, K);
  to.put(difference, K + Radix / 2);
  if constexpr (K + 1 < Radix / 2) join_halves<Radix, Sign, K + 1>(even, odd, to);
}

/// Puts, for each k, the sum over j of point `First` + j `Stride` times exp(Sign 2 pi i j k / Radix). The
/// radix is a power of two up to 16, or odd and up to 13. All points are got before any is put, but each as
/// late as can be, to spare registers.
template <class T, int Radix, int Sign, int First = 0, int Stride = 1, class From, class To>
HWY_INLINE void short_transform(const From& from, const To& to) {
  if constexpr (Radix == 1) {
    to.put(from.get(First), 0);
  } else if constexpr (Radix % 2 == 1) {
    Complex<T> in[Radix];
    Complex<T> out[Radix];
    BANDWRIGHT_UNROLL for (int j = 0; j < Radix; ++j) in[j] = from.get(j);
    odd_transform<Radix, Sign>(in, out);
    BANDWRIGHT_UNROLL for (int k = 0; k < Radix; ++k) to.put(out[k], k);
  } else {
    Complex<T> even[Radix / 2];
    Complex<T> odd[Radix / 2];
    short_transform<T, Radix / 2, Sign, First, 2 * Stride>(from, Held<T>{even});
    short_transform<T, Radix / 2, Sign, First + Stride, 2 * Stride>(from, Held<T>{odd});
    join_halves<Radix, Sign>(even, odd, to);
  }
}

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
