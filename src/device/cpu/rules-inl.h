// A PointRule, for stretches of a row.

#if defined(BANDWRIGHT_RULES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_RULES_INL_H
#undef BANDWRIGHT_RULES_INL_H
#else
#define BANDWRIGHT_RULES_INL_H
#endif

#include <algorithm>
#include <limits>

#include "device/cpu/vectors-inl.h"
#include "plan/image_launch.h"
#include "plan/image_pass.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

/// Works on whole vectors, so `values` needs room for those.
template <class T>
class RowRule {
 public:
  /// For the stretch that begins at that pixel.
  RowRule(const ImageLaunch& launch, Index plane, Index row, Index column)
      : launch_(launch),
        plane_(plane),
        held_(place_in(launch.geometry.held, row, column)),
        weights_(place_in(launch.geometry.weights, row, column)) {}

  /// `restore` finds what the output holds in `before`.
  HWY_NOINLINE void apply(PointRule rule, T* values, Index count, const T* before = nullptr) const {
    const auto each = [&](const auto& result) HWY_ATTR {
      for (Index i = 0; i < count; i += kLanes<T>) store(result(load(values + i), i), values + i);
    };
    switch (rule) {
      case PointRule::ratio: return divide(values, count);
      case PointRule::update: return update(values, count);
      case PointRule::extend: return extend(values, count);
      case PointRule::known:
        return each([](Vector<T> value, Index)
                        HWY_ATTR { return hn::IfThenElseZero(is_finite(value), value); });
      case PointRule::presence:
        return each([](Vector<T> value, Index)
                        HWY_ATTR { return hn::IfThenElseZero(is_finite(value), splat(T{1})); });
      case PointRule::fill: return fill(values, count);
      case PointRule::restore:
        return each([&](Vector<T> value, Index i)
                        HWY_ATTR { return hn::IfThenElse(is_finite(value), load(before + i), value); });
      default:
        std::fill_n(values, count,
                    rule == PointRule::constant ? static_cast<T>(launch_.levels.scale) : highest());
    }
  }

 private:
  using Bounds = PointLimits<T>;

  static HWY_INLINE auto is_finite(Vector<T> value) {
    return hn::Le(hn::Abs(value), splat(std::numeric_limits<T>::max()));
  }

  [[nodiscard]] T* place_in(const Planes& planes, Index row, Index column) const {
    // Rules that have no such planes may have no scratch memory either.
    if (planes.width == 0) return nullptr;
    return static_cast<T*>(launch_.scratch.handle) + planes.offset + plane_ * planes.plane_stride +
           row * planes.row_stride + column;
  }

  [[nodiscard]] T highest() const {
    const T* summaries = static_cast<const T*>(launch_.scratch.handle) + launch_.geometry.summaries;
    return std::max(summaries[plane_ * SummaryPass::kReals + 2], T{0});
  }

  /// That share of the highest value, but no subnormal number.
  [[nodiscard]] HWY_INLINE Vector<T> least(T share) const {
    return splat(std::max(share * highest(), std::numeric_limits<T>::min()));
  }

  HWY_INLINE void divide(T* values, Index count) const {
    const Vector<T> floor = least(Bounds::kResolution);
    const Vector<T> least_normal = splat(std::numeric_limits<T>::min());
    for (Index i = 0; i < count; i += kLanes<T>) {
      const Vector<T> seen = hn::Max(load(held_ + i), splat(T{0}));
      const Vector<T> own_floor = hn::Clamp(hn::Mul(seen, splat(Bounds::kFaintShare)), least_normal, floor);
      store(hn::Div(seen, hn::Max(load(values + i), own_floor)), values + i);
    }
  }

  HWY_INLINE void update(T* values, Index count) const {
    const Vector<T> negligible = least(Bounds::kResolution * Bounds::kResolution);
    const Vector<T> least_weight = splat(Bounds::kLeastWeight);
    for (Index i = 0; i < count; i += kLanes<T>) {
      const Vector<T> weight = load(weights_ + i);
      const Vector<T> next =
          hn::Mul(load(held_ + i), hn::Div(load(values + i), hn::Max(weight, least_weight)));
      const Vector<T> result =
          hn::IfThenZeroElse(hn::Or(hn::Lt(weight, least_weight), hn::Lt(next, negligible)), next);
      store(result, held_ + i);
      store(result, values + i);
    }
  }

  HWY_INLINE void extend(T* values, Index count) const {
    const auto repeat = static_cast<T>(launch_.geometry.repeat);
    const Vector<T> momentum = splat(repeat / (repeat + 3));
    for (Index i = 0; i < count; i += kLanes<T>) {
      const auto is_seen = hn::Gt(load(weights_ + i), splat(T{0}));
      const Vector<T> held = load(held_ + i);
      const Vector<T> value = hn::IfThenElse(is_seen, held, load(values + i));
      store(value, held_ + i);
      store(hn::MulAdd(momentum, hn::Sub(value, held), value), values + i);
    }
  }

  HWY_INLINE void fill(T* values, Index count) const {
    const Vector<T> least_cover = splat(Bounds::kLeastCover);
    for (Index i = 0; i < count; i += kLanes<T>) {
      const Vector<T> held = load(held_ + i);
      const Vector<T> cover = load(weights_ + i);
      const auto stays = hn::Or(is_finite(held), hn::Lt(cover, least_cover));
      store(hn::IfThenElse(stays, held, hn::Div(load(values + i), hn::Max(cover, least_cover))), values + i);
    }
  }

  const ImageLaunch& launch_;
  Index plane_;
  T* held_;
  const T* weights_;
};

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
