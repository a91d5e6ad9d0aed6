// A plain transform of a separate line in each lane. Its result is left in the order of `frequencies()`.

#if defined(BANDWRIGHT_LINE_TRANSFORM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_LINE_TRANSFORM_INL_H
#undef BANDWRIGHT_LINE_TRANSFORM_INL_H
#else
#define BANDWRIGHT_LINE_TRANSFORM_INL_H
#endif

#include <type_traits>
#include <vector>

#include "device/cpu/stage-inl.h"
#include "device/cpu/transform_tables.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

/// A butterfly of 16 needs 32 vector registers.
constexpr int kWidestRadix = HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_NEON ? 16 : 8;

/// Rows for a first stage, which has no factors to apply.
template <class T>
struct RootRows : Rows<T> {};

template <class T>
class LineTransform {
 public:
  explicit LineTransform(Index points) : LineTransform(points, make_line_tables(points, kWidestRadix)) {}

  /// By row.
  [[nodiscard]] const int* frequencies() const { return frequencies_.data(); }
  /// Between the frequencies that a butterfly of the last stage gives.
  [[nodiscard]] Index frequency_step() const { return stages_.empty() ? 1 : points_ / stages_.back().radix; }
  /// By frequency.
  [[nodiscard]] const int* rows() const { return rows_.data(); }

  /// Whether `run` can get its rows from elsewhere. Each radix that can is more code, so few do.
  [[nodiscard]] bool fuses_load() const { return !stages_.empty() && is_fusable(stages_.front().radix); }
  /// Whether it can put them elsewhere.
  [[nodiscard]] bool fuses_store() const { return !stages_.empty() && is_fusable(stages_.back().radix); }

  /// `from` and `to` are `work`, unless they may be something else.
  template <class From, class To>
  HWY_INLINE void run(const From& from, Rows<T> work, const To& to) const {
    if (stages_.empty()) return;
    const std::size_t last = stages_.size() - 1;
    if (last == 0) {
      run_stage<true>(0, 0, points_, from, to);
      return;
    }
    run_stage<false>(0, 0, points_, from, work);
    const Index part = part_rows();
    for (Index first = 0; first < points_; first += part) {
      for (std::size_t stage = 1; stage < last; ++stage)
        run_stage<false>(stage, first, first + part, work, work);
      run_stage<true>(last, first, first + part, work, to);
    }
  }

  HWY_NOINLINE void run_in_place(Rows<T> rows) const {
    fuses_load() ? run(RootRows<T>{rows}, rows, rows) : run(rows, rows, rows);
  }

  /// From the order of `frequencies()` back to natural order, unscaled.
  HWY_NOINLINE void undo(Rows<T> rows) const {
    if (stages_.empty()) return;
    const Index part = part_rows();
    for (Index first = 0; first < points_; first += part) {
      for (std::size_t stage = stages_.size() - 1; stage > 0; --stage)
        undo_stage(stage, first, first + part, rows);
    }
    undo_stage(0, 0, points_, rows);
  }

 private:
  static constexpr Index kCachedRows = 16384 / (2 * kLanes<T> * sizeof(T));

  LineTransform(Index points, const TransformTables& tables)
      : points_(points),
        stages_(tables.stages),
        factors_(tables.stage_factors.begin(), tables.stage_factors.end()),
        frequencies_(tables.frequencies),
        rows_(points) {
    for (int row = 0; row < points; ++row) rows_[frequencies_[row]] = row;
  }

  static bool is_fusable(int radix) { return radix % 4 == 0; }

  // Past its first stage a long line goes on one part at a time, which stays in the first cache.
  [[nodiscard]] Index part_rows() const { return points_ > kCachedRows ? stages_.front().span : points_; }

  [[nodiscard]] HWY_INLINE const T* factors_from(const TransformTables::Stage& stage, Index first) const {
    const T* factors = &factors_[stage.first_factor];
    return first > 0 ? factors + first / (stage.radix * stage.span) * 2 * (stage.radix - 1) : factors;
  }

  HWY_INLINE void undo_stage(std::size_t index, Index first, Index end, Rows<T> rows) const {
    const TransformTables::Stage& stage = stages_[index];
    const T* factors = factors_from(stage, first);
    if (stage.radix == 8) {
      undo_radix<8>(index == 0, first, end, stage.span, factors, rows);
    } else if (stage.radix == 4) {
      undo_radix<4>(index == 0, first, end, stage.span, factors, rows);
    } else if (stage.radix == kWidestRadix) {
      undo_radix<kWidestRadix>(index == 0, first, end, stage.span, factors, rows);
    } else {
      run_other_stage<kInverse>(stage, first, end, factors, rows);
    }
  }

  template <int Radix>
  static HWY_NOINLINE void undo_radix(bool is_root, Index first, Index end, Index span, const T* factors,
                                      Rows<T> rows) {
    if (is_root) {
      run_nodes<Radix, kInverse, false>(first, end, span, factors, rows, rows);
    } else {
      run_nodes<Radix, kInverse>(first, end, span, factors, rows, rows);
    }
  }

  template <bool IsLast, class From, class To>
  HWY_INLINE void run_stage(std::size_t index, Index first, Index end, const From& from, const To& to) const {
    const TransformTables::Stage& stage = stages_[index];
    const T* factors = factors_from(stage, first);
    if (stage.radix == 8) {
      run_radix<8, IsLast>(first, end, stage.span, factors, from, to);
    } else if (stage.radix == 4) {
      run_radix<4, IsLast>(first, end, stage.span, factors, from, to);
    } else if (stage.radix == kWidestRadix) {
      run_radix<kWidestRadix, IsLast>(first, end, stage.span, factors, from, to);
    } else if constexpr (std::is_same_v<From, Rows<T>> && std::is_same_v<To, Rows<T>>) {
      run_other_stage<kForward>(stage, first, end, factors, from);
    }
  }

  template <int Sign>
  static HWY_NOINLINE void run_other_stage(const TransformTables::Stage& stage, Index first, Index end,
                                           const T* factors, Rows<T> rows) {
    switch (stage.radix) {
      case 2: run_nodes<2, Sign>(first, end, stage.span, factors, rows, rows); break;
      case 3: run_nodes<3, Sign>(first, end, stage.span, factors, rows, rows); break;
      case 5: run_nodes<5, Sign>(first, end, stage.span, factors, rows, rows); break;
      case 7: run_nodes<7, Sign>(first, end, stage.span, factors, rows, rows); break;
      case 9: run_nodes<9, Sign>(first, end, stage.span, factors, rows, rows); break;
      case 11: run_nodes<11, Sign>(first, end, stage.span, factors, rows, rows); break;
      default: run_nodes<13, Sign>(first, end, stage.span, factors, rows, rows);
    }
  }

  template <int Radix, bool IsLast, class From, class To>
  static HWY_NOINLINE void run_radix(Index first, Index end, Index span, const T* factors, const From& source,
                                     const To& target) {
    // Copies, which stores cannot alias.
    const From from = source;
    const To to = target;
    constexpr bool kTwiddled = std::is_same_v<From, Rows<T>>;
    if constexpr (IsLast) {
      run_last_nodes<Radix, kTwiddled>(first, end, factors, from, to);
    } else {
      run_nodes<Radix, kForward, kTwiddled>(first, end, span, factors, from, to);
    }
  }

  Index points_;
  std::vector<TransformTables::Stage> stages_;
  std::vector<T> factors_;
  std::vector<int> frequencies_;
  std::vector<int> rows_;
};

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
