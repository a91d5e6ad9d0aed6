#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/cpu/pixel_codec.cpp"
#include "device/cpu/pixel_codec.h"

#include <hwy/foreach_target.h>

#include <algorithm>
#include <limits>

#include "device/cpu/meters.h"
#include "device/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {
namespace {

// Highway 1.0 lacks half of the conversions between these types. The compiler has them all, and turns a loop
// of this fixed length into vector code.
constexpr Index kBlock = 64;

template <class From, class To, class Convert>
HWY_INLINE void convert(const From* __restrict from, Index count, To* __restrict to, const Convert& one) {
  Index done = 0;
  for (; done + kBlock <= count; done += kBlock) {
    for (Index i = 0; i < kBlock; ++i) to[done + i] = one(from[done + i]);
  }
  for (; done < count; ++done) to[done] = one(from[done]);
}

template <class T, class Pixel>
void decode(const std::byte* bytes, Index stride, Index count, T* values) {
  const auto* pixels = reinterpret_cast<const Pixel*>(bytes);
  const auto widen = [](Pixel pixel) HWY_ATTR { return static_cast<T>(pixel); };
  if (stride == 1) {
    convert(pixels, count, values, widen);
  } else {
    for (Index i = 0; i < count; ++i) values[i] = widen(pixels[i * stride]);
  }
}

template <class T>
HWY_NOINLINE void finish(T* values, Index count, const Levels<T>& levels) {
  const Finish kind = levels.finish;
  for (Index i = 0; i < count; i += kLanes<T>) {
    Vector<T> value = load(values + i);
    if (kind.adds_mean) value = hn::Add(value, splat(levels.added));
    if (kind.magnitude) value = hn::Abs(value);
    if (kind.stretched) {
      const Vector<T> share = hn::Div(hn::Sub(value, splat(levels.lowest)), splat(levels.range));
      value = hn::Mul(share, splat(static_cast<T>(levels.maximum)));
    }
    store(value, values + i);
  }
}

template <class T>
HWY_NOINLINE void measure(T* values, Index count, T lowest, T highest, T largest, Meter& meter) {
  std::fill(values + count, values + round_up(count, kLanes<T>), T{0});
  constexpr T kHighestPeak = std::numeric_limits<float>::max();
  Vector<T> peak = hn::Zero(Tag<T>());
  std::size_t clipped = 0;
  for (Index i = 0; i < count; i += kLanes<T>) {
    const Vector<T> value = load(values + i);
    const Vector<T> size = hn::Abs(value);
    peak = hn::Max(peak, hn::IfThenElse(hn::Le(size, splat(largest)), hn::Min(size, splat(kHighestPeak)),
                                        splat(std::numeric_limits<T>::infinity())));
    clipped += hn::CountTrue(Tag<T>(), hn::Or(hn::Lt(value, splat(lowest)), hn::Gt(value, splat(highest))));
  }
  accumulate_atomically(meter, {static_cast<float>(hn::GetLane(hn::MaxOfLanes(Tag<T>(), peak))),
                                static_cast<std::uint32_t>(clipped)});
}

// NaN becomes the lowest, as on a GPU.
template <class T>
HWY_INLINE void round_within(T* values, Index count, T lowest, T highest) {
  for (Index i = 0; i < count; i += kLanes<T>) {
    const Vector<T> value = load(values + i);
    const Vector<T> raised = hn::IfThenElse(hn::Gt(value, splat(lowest)), value, splat(lowest));
    store(hn::Round(hn::Min(raised, splat(highest))), values + i);
  }
}

template <class T, class Pixel>
void encode(T* values, Index count, const Levels<T>& levels, std::byte* bytes, Index stride) {
  if (levels.finish.adds_mean || levels.finish.magnitude || levels.finish.stretched)
    finish(values, count, levels);
  const auto highest = static_cast<T>(levels.maximum);
  if (levels.meter != nullptr) {
    constexpr T kSlack = std::is_integral_v<Pixel> ? T{0.5} : std::numeric_limits<T>::infinity();
    constexpr T kLowest =
        std::is_integral_v<Pixel> ? static_cast<T>(std::numeric_limits<Pixel>::lowest()) : 0;
    measure<T>(values, count, kLowest - kSlack, highest + kSlack,
               std::numeric_limits<std::conditional_t<std::is_same_v<Pixel, float>, float, T>>::max(),
               *levels.meter);
  }
  if constexpr (std::is_integral_v<Pixel>)
    round_within<T>(values, count, std::numeric_limits<Pixel>::lowest(), highest);
  const auto whole_highest = static_cast<Pixel>(levels.maximum);
  const auto narrow = [=](T value) HWY_ATTR {
    // A float's nearest to the highest 32-bit integer is beyond it.
    if (std::is_integral_v<Pixel> && sizeof(Pixel) == sizeof(T) && value >= highest) return whole_highest;
    return static_cast<Pixel>(value);
  };
  auto* pixels = reinterpret_cast<Pixel*>(bytes);
  if (stride == 1) {
    convert(values, count, pixels, narrow);
  } else {
    // One by one, since the pixels in between are another plane's, which another thread may be writing.
    for (Index i = 0; i < count; ++i) pixels[i * stride] = narrow(values[i]);
  }
}

template <class T>
PixelCodec<T> make_codec(PixelType type) {
  return with_pixel_type(
      type, []<class Pixel>(Pixel) { return PixelCodec<T>{decode<T, Pixel>, encode<T, Pixel>}; });
}

PixelCodec<float> single_codec(PixelType type) { return make_codec<float>(type); }
PixelCodec<double> double_codec(PixelType type) { return make_codec<double>(type); }

}  // namespace
}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bandwright::internal {

HWY_EXPORT(single_codec);
HWY_EXPORT(double_codec);

template <>
PixelCodec<float> codec_for(PixelType type) {
  return HWY_DYNAMIC_DISPATCH(single_codec)(type);
}

template <>
PixelCodec<double> codec_for(PixelType type) {
  return HWY_DYNAMIC_DISPATCH(double_codec)(type);
}

}  // namespace bandwright::internal
#endif
