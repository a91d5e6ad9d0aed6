// What an encode does to a line of reals, a whole number of vectors long. plan/encoding.h has the formulas.

#if defined(BANDWRIGHT_LEVELS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_LEVELS_INL_H
#undef BANDWRIGHT_LEVELS_INL_H
#else
#define BANDWRIGHT_LEVELS_INL_H
#endif

#include <bit>
#include <cstdint>
#include <type_traits>

#include <hwy/contrib/math/math-inl.h>

#include "device/cpu/vectors-inl.h"
#include "plan/encoding.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

/// Returns the peak of the result. Magnitudes are compared by their bits, so that a NaN is not lost.
template <class T>
T amplify(const T* from, Index count, T gain, T* to) {
  const hn::RebindToSigned<Tag<T>> bits;
  auto peak = hn::Zero(bits);
  for (Index i = 0; i < count; i += kLanes<T>) {
    const Vector<T> x = hn::Mul(load(from + i), splat(gain));
    peak = hn::Max(peak, hn::BitCast(bits, hn::Abs(x)));
    store(x, to + i);
  }
  return std::bit_cast<T>(hn::GetLane(hn::MaxOfLanes(bits, peak)));
}

/// The samples below `lowest` or above `highest`.
template <class T>
std::uint32_t count_outside(const T* samples, Index count, T lowest, T highest) {
  std::size_t outside = 0;
  for (Index i = 0; i < count; i += kLanes<T>) {
    const Vector<T> x = load(samples + i);
    outside += hn::CountTrue(Tag<T>(), hn::Or(hn::Lt(x, splat(lowest)), hn::Gt(x, splat(highest))));
  }
  return static_cast<std::uint32_t>(outside);
}

template <class T>
void soften(T* samples, Index count) {
  const Tag<T> tag;
  const Vector<T> knee = splat(static_cast<T>(kSoftKnee));
  for (Index i = 0; i < count; i += kLanes<T>) {
    const Vector<T> x = load(samples + i);
    const auto beyond = hn::Gt(hn::Abs(x), knee);
    if (hn::AllFalse(tag, beyond)) continue;
    const Vector<T> bend =
        hn::Tanh(tag, hn::Mul(hn::Sub(hn::Abs(x), knee), splat(static_cast<T>(kSoftSlope))));
    const Vector<T> magnitude = hn::MulAdd(bend, splat(static_cast<T>(kSoftRange)), knee);
    store(hn::IfThenElse(beyond, hn::CopySign(magnitude, x), x), samples + i);
  }
}

/// The noise of a vector of frames from `frame`, in steps of the output.
template <class T>
HWY_INLINE Vector<T> dither(Index frame, Index line) {
  const hn::Rebind<std::uint32_t, Tag<T>> words;
  const hn::Rebind<std::int32_t, Tag<T>> integers;
  const auto frames = hn::Add(hn::Iota(words, 0), hn::Set(words, static_cast<std::uint32_t>(frame)));
  auto hash = hn::Xor(hn::Mul(frames, hn::Set(words, kFrameFactor)),
                      hn::Set(words, static_cast<std::uint32_t>(line + 1) * kLineFactor));
  hash = hn::Mul(hn::Xor(hash, hn::ShiftRight<16>(hash)), hn::Set(words, kFirstMixer));
  hash = hn::Mul(hn::Xor(hash, hn::ShiftRight<13>(hash)), hn::Set(words, kSecondMixer));
  hash = hn::Xor(hash, hn::ShiftRight<16>(hash));
  const auto noise =
      hn::BitCast(integers, hn::Sub(hn::And(hash, hn::Set(words, 0xFFFF)), hn::ShiftRight<16>(hash)));
  if constexpr (std::is_same_v<T, float>) {
    return hn::Mul(hn::ConvertTo(Tag<T>(), noise), splat(0x1p-16F));
  } else {
    return hn::Mul(hn::PromoteTo(Tag<T>(), noise), splat(0x1p-16));
  }
}

/// Rounds to `Bits` bits, saturating, and leaves those at the top of each word.
template <int Bits, bool Dithered, class T>
void quantise(const T* samples, Index count, Index first_frame, Index line, std::int32_t* words) {
  constexpr auto kFullScale = static_cast<T>(std::int64_t{1} << (Bits - 1));
  const hn::Rebind<std::int32_t, Tag<T>> integers;
  for (Index i = 0; i < count; i += kLanes<T>) {
    Vector<T> x = hn::Mul(load(samples + i), splat(kFullScale));
    if constexpr (Dithered) x = hn::Add(x, dither<T>(first_frame + i, line));
    x = hn::Min(hn::Max(x, splat(-kFullScale)), splat(kFullScale - 1));
    if constexpr (std::is_same_v<T, float> && Bits == 32) {
      // A float cannot hold 2^31 - 1, and not every instruction set's conversion saturates 2^31.
      const auto at_top = hn::Ge(x, splat(kFullScale));
      const auto below = hn::NearestInt(hn::IfThenZeroElse(at_top, x));
      store(hn::IfThenElse(hn::RebindMask(integers, at_top), splat(hwy::LimitsMax<std::int32_t>()), below),
            words + i);
    } else if constexpr (std::is_same_v<T, float>) {
      hn::StoreU(hn::ShiftLeft<32 - Bits>(hn::NearestInt(x)), integers, words + i);
    } else {
      hn::StoreU(hn::ShiftLeft<32 - Bits>(hn::DemoteTo(integers, hn::Round(x))), integers, words + i);
    }
  }
}

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
