// One stage of a transform, as transform_tables.h describes it. It gets and puts its rows through objects
// such as Rows, so that loads and stores fuse with it.

#if defined(BANDWRIGHT_STAGE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_STAGE_INL_H
#undef BANDWRIGHT_STAGE_INL_H
#else
#define BANDWRIGHT_STAGE_INL_H
#endif

#include "device/cpu/butterflies-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

template <class T>
struct Rows {
  T* rows;

  [[nodiscard]] HWY_INLINE Complex<T> get(Index row) const { return load_row(rows, row); }
  HWY_INLINE void put(const Complex<T>& value, Index row) const { store_row(value, rows, row); }
};

/// The nodes from row `first` to row `end`, or with kInverse their undoing. The root of a plain transform
/// is not `Twiddled`.
template <int Radix, int Sign, bool Twiddled = true, class T, class From, class To>
HWY_INLINE void run_nodes(Index first, Index end, Index span, const T* factors, From from, To to) {
  for (Index node = first; node < end; node += Radix * span) {
    Complex<T> powers[Radix];
    BANDWRIGHT_UNROLL for (int j = 1; j < Radix; ++j, factors += 2)
        powers[j] = {splat(factors[0]), splat(factors[1])};
    for (Index row = node; row < node + span; ++row) {
      Complex<T> in[Radix];
      Complex<T> out[Radix];
      BANDWRIGHT_UNROLL for (int j = 0; j < Radix; ++j) {
        in[j] = from.get(row + j * span);
        if (Twiddled && Sign == kForward && j > 0) in[j] = multiply(in[j], powers[j]);
      }
      short_transform<Radix, Sign>(in, out);
      BANDWRIGHT_UNROLL for (int j = 0; j < Radix; ++j) {
        to.put(Twiddled && Sign == kInverse && j > 0 ? multiply_conjugate(out[j], powers[j]) : out[j],
               row + j * span);
      }
    }
  }
}

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
