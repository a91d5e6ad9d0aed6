// plan/column_twiddles.h, laid out for vectors.

#if defined(BANDWRIGHT_COLUMN_TWIDDLES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_COLUMN_TWIDDLES_INL_H
#undef BANDWRIGHT_COLUMN_TWIDDLES_INL_H
#else
#define BANDWRIGHT_COLUMN_TWIDDLES_INL_H
#endif

#include <memory>
#include <vector>

#include "core/aligned_memory.h"
#include "device/cpu/stage-inl.h"
#include "plan/column_twiddles.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

/// The twiddles of a vector of neighbouring columns.
template <class T>
struct TwiddleRows {
  const T* fine = nullptr;
  const T* coarse = nullptr;  ///< Null where they are all 1.
  Index step = 2;

  template <bool HasCoarse>
  [[nodiscard]] HWY_INLINE Complex<T> get(Index point) const {
    const Complex<T> value = load_row(fine + point * step * kLanes<T>, 0);
    return HasCoarse ? multiply(value, {splat(coarse[point * step]), splat(coarse[point * step + 1])})
                     : value;
  }

  template <bool HasCoarse>
  [[nodiscard]] HWY_INLINE TwiddleRows parts(Index point, Index span) const {
    return {opaque(fine + point * step * kLanes<T>), HasCoarse ? coarse + point * step : nullptr,
            span * step};
  }
};

template <class T>
class VectorTwiddles {
 public:
  VectorTwiddles(Index points, Index columns)
      : VectorTwiddles(points, make_column_twiddles(points, columns, kLanes<T>)) {}

  VectorTwiddles(Index points, const ColumnTwiddles& tables)
      : points_(points),
        fine_columns_(tables.fine_columns),
        bytes_(2 * (tables.fine.size() + tables.coarse.size()) * sizeof(T)),
        fine_(allocate_aligned(2 * tables.fine.size() * sizeof(T))) {
    for (Index at = 0; at < std::ssize(tables.fine); ++at) {
      const Index column = at % fine_columns_;
      T* row = fine_rows(round_down(column, kLanes<T>)) + 2 * kLanes<T> * (at / fine_columns_);
      row[column % kLanes<T>] = static_cast<T>(tables.fine[at].real());
      row[kLanes<T> + column % kLanes<T>] = static_cast<T>(tables.fine[at].imag());
    }
    for (const std::complex<double> w : tables.coarse) {
      coarse_.insert(coarse_.end(), {static_cast<T>(w.real()), static_cast<T>(w.imag())});
    }
  }

  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  /// From a column that is a multiple of the lanes.
  [[nodiscard]] TwiddleRows<T> rows_from(Index column) const {
    if (column < fine_columns_) return {fine_rows(column), nullptr};
    return {fine_rows(column % fine_columns_), &coarse_[2 * points_ * (column / fine_columns_)]};
  }

 private:
  [[nodiscard]] T* fine_rows(Index column) const {
    return static_cast<T*>(fine_.get()) + 2 * points_ * column;
  }

  Index points_;
  Index fine_columns_;
  std::size_t bytes_;
  Allocation fine_;
  std::vector<T> coarse_;
};

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
