// The stages of radix 8 and 4 that split a folded polynomial, as transform_tables.h describes them.

#if defined(BANDWRIGHT_FOLDED_STAGES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_FOLDED_STAGES_INL_H
#undef BANDWRIGHT_FOLDED_STAGES_INL_H
#else
#define BANDWRIGHT_FOLDED_STAGES_INL_H
#endif

#include <vector>

#include "device/cpu/stage-inl.h"
#include "device/cpu/transform_tables.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

template <class T>
class FoldedStages {
 public:
  explicit FoldedStages(const TransformTables& tables)
      : stages_(tables.stages), factors_(tables.stage_factors.begin(), tables.stage_factors.end()) {}

  [[nodiscard]] std::size_t size() const { return stages_.size(); }
  [[nodiscard]] const TransformTables::Stage& operator[](std::size_t index) const { return stages_[index]; }
  [[nodiscard]] std::size_t table_bytes() const { return factors_.size() * sizeof(T); }

  /// The stage's nodes from row `first` to row `end`.
  template <int Sign, class From, class To>
  HWY_NOINLINE void run(std::size_t index, Index first, Index end, From from, To to) const {
    const auto [radix, span, first_factor] = stages_[index];
    const T* factors = &factors_[first_factor + first / (radix * span) * 2 * (radix - 1)];
    if (radix == 8) {
      run_nodes<8, Sign>(first, end, span, factors, from, to);
    } else {
      run_nodes<4, Sign>(first, end, span, factors, from, to);
    }
  }

 private:
  std::vector<TransformTables::Stage> stages_;
  std::vector<T> factors_;
};

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
