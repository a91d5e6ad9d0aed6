#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/cpu/shape.cpp"
#include <hwy/foreach_target.h>

#include "device/cpu/cpu_kernel.h"
#include "device/cpu/levels-inl.h"
#include "device/cpu/lines.h"
#include "plan/shaper.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {
namespace {

/// Adding 0 x keeps what is not finite so.
template <class T>
HWY_INLINE Vector<T> limited(Vector<T> x, T limit) {
  return hn::MulAdd(x, splat(T{0}), hn::Min(hn::Max(x, splat(-limit)), splat(limit)));
}

template <class T>
HWY_INLINE Vector<T> shaped(Vector<T> x, Shaper::Kind kind, T level, Index frame, Index noise) {
  if (kind == Shaper::Kind::hard_limit) return limited(x, level);
  Vector<T> s = hn::Div(x, splat(level));
  if (kind == Shaper::Kind::soft_limit) {
    s = limited(s, T{1.5});
    return hn::Mul(splat(level), hn::Sub(s, hn::Div(hn::Mul(hn::Mul(s, s), s), splat(T{6.75}))));
  }
  if (kind == Shaper::Kind::dither) s = hn::Add(s, dither<T>(frame, -1 - noise));
  return hn::Mul(splat(level), hn::Round(s));
}

/// An item is a stretch of one route.
template <class T>
class ShapeKernel final : public FrameKernel {
 public:
  explicit ShapeKernel(const ShapePass& /*pass*/) {}

  [[nodiscard]] std::size_t scratch_bytes() const override { return kStretchFrames * sizeof(T); }
  [[nodiscard]] Index items(const Launch& launch) const override { return stretches_of(launch); }

  void run(const Launch& launch, Index item, void* scratch) const noexcept override {
    const auto [route, frames] = stretch_of(launch, item);
    const Index length = round_up(frames.count, kLanes<T>);
    auto* results = static_cast<T*>(scratch);
    const T* samples = read_line(launch.input, route.line, frames, length, results);
    for (Index t = route.first_term; t < route.first_term + route.terms; ++t, samples = results) {
      const std::int32_t term = static_cast<const std::int32_t*>(launch.terms.handle)[t];
      const auto kind = static_cast<Shaper::Kind>(term & ((1 << kShaperKindBits) - 1));
      const T level = static_cast<const T*>(launch.filters.handle)[t];
      for (Index i = 0; i < length; i += kLanes<T>)
        store(shaped(load(samples + i), kind, level, frames.first + i, term >> kShaperKindBits), results + i);
    }
    const bool is_there =
        holds(launch.output, frames) && samples == address_of<T>(launch.output, route.line, frames.first);
    if (!is_there) write_line(samples, launch.output, route.line, frames);
  }
};

std::shared_ptr<const CpuKernel> make_shape(const ShapePass& pass) {
  return make_in_precision<ShapeKernel>(pass);
}

}  // namespace
}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bandwright::internal {

HWY_EXPORT(make_shape);

std::shared_ptr<const CpuKernel> make_cpu_kernel(const ShapePass& pass) {
  return HWY_DYNAMIC_DISPATCH(make_shape)(pass);
}

}  // namespace bandwright::internal
#endif
