// The transform of a folded block, depth first so that all but its first stages stay in cache.
// transform_tables.h has the mathematics.

#if defined(BANDWRIGHT_FOLDED_TRANSFORM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_FOLDED_TRANSFORM_INL_H
#undef BANDWRIGHT_FOLDED_TRANSFORM_INL_H
#else
#define BANDWRIGHT_FOLDED_TRANSFORM_INL_H
#endif

#include <algorithm>

#include "core/aligned_memory.h"
#include "device/cpu/folded_stages-inl.h"
#include "device/cpu/transpose-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

template <class T>
struct ProductRows {
  const T* spectrum;
  const T* filter;

  [[nodiscard]] HWY_INLINE Complex<T> get(Index row) const {
    return multiply(load_row(spectrum, row), load_row(filter, row));
  }
};

template <class T>
struct Fold {
  const T* samples;
  Index points;
  Index step = kLanes<T>;

  [[nodiscard]] HWY_INLINE Complex<T> get(Index row) const {
    return {load(samples + row * step), load(samples + points + row * step)};
  }
  [[nodiscard]] HWY_INLINE Fold parts(Index row, Index span) const {
    return {opaque(samples + row * step), points, span * step};
  }
};

/// Drops the block's first `dropped` samples, a whole number of vectors, and puts the rest at `samples`.
template <class T>
struct Unfold {
  T* samples;
  Index points;
  Index dropped;
  Index step = kLanes<T>;

  HWY_INLINE void put(const Complex<T>& value, Index row) const {
    const Index at = row * step - dropped;
    if (at >= 0) store(value.re, samples + at);
    if (at + points >= 0) store(value.im, samples + (at + points));
  }

  [[nodiscard]] HWY_INLINE Unfold parts(Index row, Index span) const {
    return {samples, points, opaque(dropped - row * step), span * step};
  }
};

template <class T>
class FoldedTransform {
 public:
  explicit FoldedTransform(Index points) : FoldedTransform(points, make_folded_tables(points, kLanes<T>)) {}

  [[nodiscard]] std::size_t table_bytes() const { return stages_.table_bytes() + 2 * points_ * sizeof(T); }

  /// From a Fold, or from Rows that may be the spectrum's, to N points.
  template <class Samples>
  void forward(Samples samples, T* spectrum) const {
    stages_.template run<kForward>(0, 0, rows_, samples, Rows<T>{spectrum});
    forward_parts(0, 0, Rows<T>{spectrum});
  }

  /// Transforms the rows of `spectrum`, by way of N points at `work`, to an Unfold or to Rows.
  template <class Spectrum, class Samples>
  void inverse(Spectrum spectrum, T* work, Samples samples) const {
    inverse_parts(0, 0, spectrum, Rows<T>{work});
    stages_.template run<kInverse>(0, 0, rows_, Rows<T>{work}, samples);
  }

 private:
  // This many rows, 16 KiB, go through all their remaining stages together.
  static constexpr Index kCachedRows = 16384 / (2 * kLanes<T> * sizeof(T));

  FoldedTransform(Index points, const TransformTables& tables)
      : points_(points),
        rows_(points / kLanes<T>),
        stages_(tables),
        leaf_factors_(allocate_aligned(tables.leaf_factors.size() * sizeof(T))) {
    std::ranges::copy(tables.leaf_factors, static_cast<T*>(leaf_factors_.get()));
  }

  /// Everything after `stage`, for its node that begins at row `first`.
  void forward_parts(std::size_t stage, Index first, Rows<T> rows) const {
    const Index span = stages_[stage].span;
    const Index end = first + stages_[stage].radix * span;
    if (end - first <= kCachedRows) {
      for (++stage; stage < stages_.size(); ++stage)
        stages_.template run<kForward>(stage, first, end, rows, rows);
      forward_leaves(first, end, rows);
      return;
    }
    for (Index part = first; part < end; part += span) {
      stages_.template run<kForward>(stage + 1, part, part + span, rows, rows);
      forward_parts(stage + 1, part, rows);
    }
  }

  template <class Spectrum>
  void inverse_parts(std::size_t stage, Index first, Spectrum spectrum, Rows<T> rows) const {
    const Index span = stages_[stage].span;
    const Index end = first + stages_[stage].radix * span;
    if (end - first <= kCachedRows) {
      inverse_leaves(first, end, spectrum, rows);
      for (std::size_t later = stages_.size() - 1; later > stage; --later) {
        stages_.template run<kInverse>(later, first, end, rows, rows);
      }
      return;
    }
    for (Index part = first; part < end; part += span) {
      inverse_parts(stage + 1, part, spectrum, rows);
      stages_.template run<kInverse>(stage + 1, part, part + span, rows, rows);
    }
  }

  [[nodiscard]] const T* leaf_factors(Index square) const {
    return static_cast<const T*>(leaf_factors_.get()) + 2 * square * (kLanes<T> - 1);
  }

  // A leaf is one vector. Transposing a square of them gives each a lane, for one more stage like the others.
  HWY_NOINLINE void forward_leaves(Index first, Index end, Rows<T> rows) const {
    for (Index square = first; square < end; square += kLanes<T>) {
      const T* factors = leaf_factors(square);
      Complex<T> in[kLanes<T>];
      BANDWRIGHT_UNROLL for (Index j = 0; j < kLanes<T>; ++j) in[j] = rows.get(square + j);
      transpose_complex(in);
      BANDWRIGHT_UNROLL for (Index j = 1; j < kLanes<T>; ++j) in[j] =
          multiply(in[j], load_row(factors, j - 1));
      short_transform<T, kLanes<T>, kForward>(Held<T>{in}, rows.parts(square, 1));
    }
  }

  template <class Spectrum>
  HWY_NOINLINE void inverse_leaves(Index first, Index end, Spectrum spectrum, Rows<T> rows) const {
    for (Index square = first; square < end; square += kLanes<T>) {
      const T* factors = leaf_factors(square);
      Complex<T> in[kLanes<T>];
      Complex<T> out[kLanes<T>];
      BANDWRIGHT_UNROLL for (Index j = 0; j < kLanes<T>; ++j) in[j] = spectrum.get(square + j);
      short_transform<T, kLanes<T>, kInverse>(Held<T>{in}, Held<T>{out});
      BANDWRIGHT_UNROLL for (Index j = 1; j < kLanes<T>; ++j) {
        out[j] = multiply_conjugate(out[j], load_row(factors, j - 1));
      }
      transpose_complex(out);
      BANDWRIGHT_UNROLL for (Index j = 0; j < kLanes<T>; ++j) rows.put(out[j], square + j);
    }
  }

  Index points_;
  Index rows_;
  FoldedStages<T> stages_;
  Allocation leaf_factors_;
};

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
