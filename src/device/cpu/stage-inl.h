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

/// Hides a value's origin. Otherwise the compiler works out every address of a butterfly ahead of its loop,
/// and spills them, which takes longer than a short loop does.
template <class Value>
HWY_INLINE Value opaque(Value value) {
  asm volatile("" : "+r"(value));
  return value;
}

/// Like its kin, `parts(row, span)` gives one whose j-th is this one's row + j span.
template <class T>
struct Rows {
  T* rows;
  Index step = 2 * kLanes<T>;

  [[nodiscard]] HWY_INLINE Complex<T> get(Index row) const { return load_row(rows + row * step, 0); }
  HWY_INLINE void put(const Complex<T>& value, Index row) const { store_row(value, rows + row * step, 0); }
  [[nodiscard]] HWY_INLINE Rows parts(Index row, Index span) const {
    return {opaque(rows + 2 * kLanes<T> * row), 2 * kLanes<T> * span};
  }
};

/// A node's parts, times its factors on the way in or their conjugates on the way out.
template <class T, class Parts>
struct Turned {
  Parts parts;
  const T* factors;

  [[nodiscard]] HWY_INLINE Complex<T> factor(int j) const {
    return {splat(factors[2 * j - 2]), splat(factors[2 * j - 1])};
  }
  [[nodiscard]] HWY_INLINE Complex<T> get(int j) const {
    return j == 0 ? parts.get(j) : multiply(parts.get(j), factor(j));
  }
  HWY_INLINE void put(const Complex<T>& value, int j) const {
    parts.put(j == 0 ? value : multiply_conjugate(value, factor(j)), j);
  }
};

template <int Radix, int Sign, bool Twiddled, class T, class From, class To>
HWY_INLINE void run_butterfly(const T* factors, const From& from, const To& to) {
  if constexpr (!Twiddled) {
    short_transform<T, Radix, Sign>(from, to);
  } else if constexpr (Sign == kForward) {
    short_transform<T, Radix, Sign>(Turned<T, From>{from, factors}, to);
  } else {
    short_transform<T, Radix, Sign>(from, Turned<T, To>{to, factors});
  }
}

/// The nodes from row `first` to row `end`, or with kInverse their undoing. The root of a plain transform
/// is not `Twiddled`.
template <int Radix, int Sign, bool Twiddled = true, class T, class From, class To>
HWY_INLINE void run_nodes(Index first, Index end, Index span, const T* factors, const From& from,
                          const To& to) {
  for (Index node = first; node < end; node += Radix * span, factors += 2 * (Radix - 1)) {
    for (Index row = node; row < node + span; ++row) {
      const Index step = opaque(span);
      run_butterfly<Radix, Sign, Twiddled>(factors, from.parts(row, step), to.parts(row, step));
    }
  }
}

/// The same for the last stage, whose span is 1.
template <int Radix, bool Twiddled, class T, class From, class To>
HWY_INLINE void run_last_nodes(Index first, Index end, const T* factors, const From& from, const To& to) {
  for (Index node = first; node < end; node += Radix, factors += 2 * (Radix - 1)) {
    run_butterfly<Radix, kForward, Twiddled>(factors, from.parts(node, 1), to.parts(node, 1));
  }
}

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
