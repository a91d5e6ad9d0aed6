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

template <class T>
class LineTransform {
 public:
  explicit LineTransform(Index points) : LineTransform(points, make_line_tables(points, kWidestRadix)) {}

  /// By row.
  [[nodiscard]] const int* frequencies() const { return frequencies_.data(); }
  /// By frequency.
  [[nodiscard]] const int* rows() const { return rows_.data(); }

  /// Whether `run` can get its rows from elsewhere. Each radix that can is more code, so few do.
  [[nodiscard]] bool fuses_load() const { return !stages_.empty() && is_fusable(stages_.front().radix); }
  /// Whether it can put them elsewhere.
  [[nodiscard]] bool fuses_store() const { return stages_.size() > 1 && is_fusable(stages_.back().radix); }

  /// `from` and `to` are `work`, unless they may be something else.
  template <class From, class To>
  HWY_INLINE void run(const From& from, Rows<T> work, const To& to) const {
    if (stages_.empty()) return;
    run_stage(0, 0, points_, from, work);
    // A long line goes on one part at a time, which stays in the first cache.
    const Index part = points_ > kCachedRows ? stages_.front().span : points_;
    const std::size_t last = stages_.size() - 1;
    for (Index first = 0; last > 0 && first < points_; first += part) {
      for (std::size_t stage = 1; stage < last; ++stage) run_stage(stage, first, first + part, work, work);
      run_stage(last, first, first + part, work, to);
    }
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

  template <class From, class To>
  HWY_NOINLINE void run_stage(std::size_t index, Index first, Index end, const From& source,
                              const To& target) const {
    // Copies, which stores cannot alias.
    const From from = source;
    const To to = target;
    constexpr bool kTwiddled = std::is_same_v<From, Rows<T>>;
    const auto [radix, span, first_factor] = stages_[index];
    const T* factors = &factors_[first_factor + (first == 0 ? 0 : first / (radix * span) * 2 * (radix - 1))];
    if (radix == 4) return run_nodes<4, kForward, kTwiddled>(first, end, span, factors, from, to);
    if (radix == 8) return run_nodes<8, kForward, kTwiddled>(first, end, span, factors, from, to);
    if constexpr (kWidestRadix == 16) {
      if (radix == 16) return run_nodes<16, kForward, kTwiddled>(first, end, span, factors, from, to);
    }
    if constexpr (kTwiddled && std::is_same_v<To, Rows<T>>) {
      switch (radix) {
        case 2: return run_nodes<2, kForward>(first, end, span, factors, from, to);
        case 3: return run_nodes<3, kForward>(first, end, span, factors, from, to);
        case 5: return run_nodes<5, kForward>(first, end, span, factors, from, to);
        case 7: return run_nodes<7, kForward>(first, end, span, factors, from, to);
        case 9: return run_nodes<9, kForward>(first, end, span, factors, from, to);
        case 11: return run_nodes<11, kForward>(first, end, span, factors, from, to);
        default: return run_nodes<13, kForward>(first, end, span, factors, from, to);
      }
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
