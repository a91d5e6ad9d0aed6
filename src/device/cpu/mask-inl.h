// A MaskKind's terms, for a vector of columns in one row.

#if defined(BANDWRIGHT_MASK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_MASK_INL_H
#undef BANDWRIGHT_MASK_INL_H
#else
#define BANDWRIGHT_MASK_INL_H
#endif

#include "device/cpu/vectors-inl.h"
#include "plan/image_launch.h"
#include "plan/image_pass.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

template <class T>
class MaskGains {
 public:
  MaskGains(const MaskKind& kind, const ImageLaunch& launch)
      : kind_(kind),
        tables_(static_cast<const T*>(launch.tables.handle)),
        down_(launch.geometry.tables.down),
        pitch_(launch.geometry.tables.term_pitch),
        scale_(static_cast<T>(launch.levels.scale)) {}

  /// With the launch's scale. `across` is where the columns' entries for the first term are in the tables,
  /// and `has_mean` says that the first of them is at frequency 0.
  [[nodiscard]] HWY_INLINE Vector<T> at(Index across, Index row, bool has_mean) const {
    const Vector<T> one = splat(T{1});
    Vector<T> gain = one;
    Vector<T> stopped = one;
    Index down = down_ + row;
    for (const MaskTerm& term : kind_.terms) {
      const Vector<T> low = low_pass(term, load(tables_ + across), splat(tables_[down]));
      across += pitch_;
      down += pitch_;
      switch (term.use) {
        case MaskTerm::Use::low: gain = hn::Mul(gain, low); break;
        case MaskTerm::Use::high: gain = hn::Mul(gain, hn::Sub(one, low)); break;
        case MaskTerm::Use::stop_from: stopped = hn::Sub(one, low); break;
        case MaskTerm::Use::stop_to: gain = hn::Mul(gain, hn::NegMulAdd(stopped, low, one));
      }
      gain = hn::IfThenZeroElse(hn::Lt(gain, splat(kNegligibleGain<T>)), gain);
    }
    if (has_mean && kind_.keeps_mean) gain = hn::IfThenElse(hn::FirstN(Tag<T>(), 1), one, gain);
    return hn::Mul(gain, splat(scale_));
  }

 private:
  static HWY_INLINE Vector<T> low_pass(const MaskTerm& term, Vector<T> a, Vector<T> b) {
    const Vector<T> one = splat(T{1});
    if (term.form == MaskTerm::Form::product) return hn::Mul(a, b);
    if (term.form == MaskTerm::Form::step) return hn::IfThenElseZero(hn::Lt(b, a), one);
    Vector<T> square = hn::Add(a, b);
    Vector<T> power = term.order % 2 == 1 ? square : one;
    for (int rest = term.order / 2; rest > 0; rest /= 2) {
      square = hn::Mul(square, square);
      if (rest % 2 == 1) power = hn::Mul(power, square);
    }
    return hn::Div(one, hn::Add(one, power));
  }

  const MaskKind& kind_;
  const T* tables_;
  Index down_;
  Index pitch_;
  T scale_;
};

template <class T>
HWY_INLINE Complex<T> scaled(const Complex<T>& value, Vector<T> gain) {
  return {hn::Mul(value.re, gain), hn::Mul(value.im, gain)};
}

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
