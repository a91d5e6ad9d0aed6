// A MaskKind's terms, for vectors of bins.

#if defined(BANDWRIGHT_MASK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_MASK_INL_H
#undef BANDWRIGHT_MASK_INL_H
#else
#define BANDWRIGHT_MASK_INL_H
#endif

#include <bit>
#include <span>

#include "device/cpu/vectors-inl.h"
#include "plan/image_launch.h"
#include "plan/image_pass.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

/// A vector of bins in one row.
struct BinPlace {
  Index across = 0;  ///< Where the first one's entry for the first term is in the tables.
  Index row = 0;
};

template <class T>
class MaskGains {
 public:
  MaskGains(const MaskKind& kind, const ImageLaunch& launch)
      : terms_(kind.terms),
        tables_(static_cast<const T*>(launch.tables.handle)),
        down_(launch.geometry.tables.down),
        pitch_(launch.geometry.tables.term_pitch),
        mean_across_(kind.keeps_mean ? launch.geometry.tables.across : -1),
        scale_(static_cast<T>(launch.levels.scale)) {}

  /// With the launch's scale. Several at once share the choices between forms.
  template <int Count>
  HWY_INLINE void find(const BinPlace (&places)[Count], Vector<T> (&gains)[Count]) const {
    const Vector<T> one = splat(T{1});
    Vector<T> stopped[Count];
    BANDWRIGHT_UNROLL for (int i = 0; i < Count; ++i) gains[i] = stopped[i] = one;
    const T* tables = tables_;
    for (const MaskTerm& term : terms_) {
      Vector<T> low[Count];
      low_pass(term, tables, places, low);
      tables += pitch_;
      if (term.use == MaskTerm::Use::stop_from) {
        BANDWRIGHT_UNROLL for (int i = 0; i < Count; ++i) stopped[i] = hn::Sub(one, low[i]);
        continue;
      }
      if (term.use != MaskTerm::Use::low) {
        BANDWRIGHT_UNROLL for (int i = 0; i < Count; ++i) {
          low[i] = hn::NegMulAdd(stopped[i], low[i], one);
          stopped[i] = one;
        }
      }
      BANDWRIGHT_UNROLL for (int i = 0; i < Count; ++i) {
        const Vector<T> gain = hn::Mul(gains[i], low[i]);
        gains[i] = hn::IfThenZeroElse(hn::Lt(gain, splat(kNegligibleGain<T>)), gain);
      }
    }
    BANDWRIGHT_UNROLL for (int i = 0; i < Count; ++i) {
      if (places[i].across == mean_across_ && places[i].row == 0)
        gains[i] = hn::IfThenElse(hn::FirstN(Tag<T>(), 1), one, gains[i]);
      gains[i] = hn::Mul(gains[i], splat(scale_));
    }
  }

 private:
  template <int Count>
  HWY_INLINE void low_pass(const MaskTerm& term, const T* tables, const BinPlace (&places)[Count],
                           Vector<T> (&low)[Count]) const {
    const Vector<T> one = splat(T{1});
    const auto a = [&](int i) HWY_ATTR { return load(tables + places[i].across); };
    const auto b = [&](int i) HWY_ATTR { return splat(tables[down_ + places[i].row]); };
    if (term.form == MaskTerm::Form::product) {
      BANDWRIGHT_UNROLL for (int i = 0; i < Count; ++i) low[i] = hn::Mul(a(i), b(i));
    } else if (term.form == MaskTerm::Form::step) {
      BANDWRIGHT_UNROLL for (int i = 0; i < Count; ++i) low[i] = hn::IfThenElseZero(hn::Lt(b(i), a(i)), one);
    } else {
      // By the order's bits, from the highest.
      BANDWRIGHT_UNROLL for (int i = 0; i < Count; ++i) low[i] = hn::Add(a(i), b(i));
      for (unsigned bit = std::bit_floor(static_cast<unsigned>(term.order)) / 2; bit > 0; bit /= 2) {
        BANDWRIGHT_UNROLL for (int i = 0; i < Count; ++i) low[i] = hn::Mul(low[i], low[i]);
        if ((term.order & bit) == 0) continue;
        BANDWRIGHT_UNROLL for (int i = 0; i < Count; ++i) low[i] = hn::Mul(low[i], hn::Add(a(i), b(i)));
      }
      BANDWRIGHT_UNROLL for (int i = 0; i < Count; ++i) low[i] = hn::Div(one, hn::Add(one, low[i]));
    }
  }

  std::span<const MaskTerm> terms_;
  const T* tables_;
  Index down_;
  Index pitch_;
  Index mean_across_;
  T scale_;
};

template <class T>
HWY_INLINE Complex<T> scaled(const Complex<T>& value, Vector<T> gain) {
  return {hn::Mul(value.re, gain), hn::Mul(value.im, gain)};
}

/// By a stored gain, whose imaginary part takes the sign.
template <class T>
HWY_INLINE Complex<T> multiply_signed(const Complex<T>& value, const Complex<T>& gain, Vector<T> sign) {
  return multiply(value, {gain.re, hn::Mul(gain.im, sign)});
}

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
