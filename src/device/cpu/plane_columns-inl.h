// The middle pass of a PlanePass. An item is one strip of the spectrum.

#if defined(BANDWRIGHT_PLANE_COLUMNS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BANDWRIGHT_PLANE_COLUMNS_INL_H
#undef BANDWRIGHT_PLANE_COLUMNS_INL_H
#else
#define BANDWRIGHT_PLANE_COLUMNS_INL_H
#endif

#include "device/cpu/cpu_kernel.h"
#include "device/cpu/mask-inl.h"
#include "device/cpu/pairs-inl.h"
#include "device/cpu/plane_transform-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {

template <class T>
class ColumnsKernel final : public ImageKernel {
 public:
  explicit ColumnsKernel(const PlanePass& pass) : pass_(pass), transform_(pass) {}

  [[nodiscard]] std::size_t scratch_bytes() const override {
    return works_in_place() ? 0 : pass_.points * kRow * sizeof(T);
  }
  [[nodiscard]] std::size_t table_bytes() const override { return 4 * pass_.points * sizeof(T); }
  [[nodiscard]] Index items(const ImageLaunch& launch) const override {
    return launch.geometry.planes * divide_up(launch.geometry.input.width, kLanes<T>);
  }

  void run(const ImageLaunch& launch, Index item, void* scratch) const noexcept override {
    const Planes& spectrum = launch.geometry.input;
    const Index strips = divide_up(spectrum.width, kLanes<T>);
    const Index column = item % strips * kLanes<T>;
    const Rows<T> strip = strip_of<T>(launch.output, spectrum, item / strips, item % strips);
    const Rows<T> rows = works_in_place() ? strip : Rows<T>{static_cast<T*>(scratch)};

    if (!works_in_place()) std::copy_n(strip.rows, spectrum.height * kRow, rows.rows);
    if (pass_.extension == Extension::padded)
      pad_line(rows, spectrum.height, pass_.length, launch, launch.geometry.indices.rows);
    transform_.forward(rows, launch);
    if (pass_.extension == Extension::cosine) {
      mask_cosines(rows, launch, column);
    } else {
      pass_.mask.stored ? mask_bins<true>(rows, launch, column) : mask_bins<false>(rows, launch, column);
    }
    transform_.inverse(rows, launch);
    if (!works_in_place()) std::copy_n(rows.rows, spectrum.height * kRow, strip.rows);
    // Rows that only fill the last tile are unscaled, and would drown their partners in rounding noise.
    std::fill(strip.rows + spectrum.height * kRow, strip.rows + round_up(spectrum.height, kRow) * kRow, T{0});
  }

 private:
  static constexpr Index kRow = 2 * kLanes<T>;

  [[nodiscard]] bool works_in_place() const {
    return pass_.extension != Extension::padded && !transform_.is_chirp();
  }

  [[nodiscard]] HWY_INLINE Complex<T> stored_gains(const ImageLaunch& launch, Index column, Index row) const {
    const T* stored = static_cast<const T*>(launch.tables.handle) + launch.geometry.tables.stored;
    return load_pairs(stored + 2 * column * pass_.length + row * kRow);
  }

  /// Stored gains come from memory and the rows from a cache, so with those a mask goes by frequency.
  template <bool IsStored>
  HWY_NOINLINE void mask_bins(Rows<T> rows, const ImageLaunch& launch, Index column) const {
    const MaskGains<T> gains(pass_.mask, launch);
    const Index across = launch.geometry.tables.across + column;
    const Index length = pass_.length;
    const Vector<T> sign = splat(static_cast<T>(launch.geometry.tables.stored_sign));
    constexpr int kAbreast = 4;
    for (Index first = 0; first < length; first += kAbreast) {
      BinPlace places[kAbreast];
      Vector<T> gain[kAbreast];
      BANDWRIGHT_UNROLL for (int i = 0; i < kAbreast; ++i) {
        const Index step = std::min(first + i, length - 1);
        places[i] = {across, IsStored ? step : transform_.frequency_of(step)};
      }
      gains.find(places, gain);
      BANDWRIGHT_UNROLL for (int i = 0; i < kAbreast; ++i) {
        if (first + i >= length) continue;
        const Index row = IsStored ? transform_.row_of(first + i) : first + i;
        Complex<T> bins = scaled(rows.get(row), gain[i]);
        if constexpr (IsStored) bins = multiply_signed(bins, stored_gains(launch, column, first + i), sign);
        rows.put(bins, row);
      }
    }
  }

  static HWY_INLINE Complex<T> by_parts(const Complex<T>& a, const Complex<T>& b) {
    return {hn::Mul(a.re, b.re), hn::Mul(a.im, b.im)};
  }

  // plan/image_pass.h has the formulas.
  HWY_NOINLINE void mask_cosines(Rows<T> rows, const ImageLaunch& launch, Index column) const {
    const MaskGains<T> gains(pass_.mask, launch);
    const TablePlaces& places = launch.geometry.tables;
    const T* tables = static_cast<const T*>(launch.tables.handle);
    const Index own = places.across + column;
    const Index mirrored = places.mirrored + column;
    const Complex<T> column_turn = load_pairs(tables + places.column_turns + 2 * column);
    for (Index step = 0; step < pass_.length; ++step) {
      const Index frequency = pass_.mask.stored ? step : transform_.frequency_of(step);
      if (2 * frequency > pass_.length) continue;
      const Index row = pass_.mask.stored ? transform_.row_of(step) : step;
      const Index mirror_row = transform_.mirror_row_of(frequency);
      const Complex<T> row_turn = splat_entry(tables + places.row_turns, frequency);
      const Complex<T> p_turn = multiply(column_turn, row_turn);
      const Complex<T> q_turn = multiply_conjugate(column_turn, row_turn);
      const Complex<T> p = multiply(rows.get(row), p_turn);
      const Complex<T> q = multiply(rows.get(mirror_row), q_turn);

      const Index opposite = frequency == 0 ? 0 : pass_.length - frequency;
      Vector<T> gain[4];
      gains.find({{own, frequency}, {mirrored, frequency}, {own, opposite}, {mirrored, opposite}}, gain);
      Complex<T> near = {gain[0], gain[1]};
      Complex<T> far = {gain[2], gain[3]};
      if (pass_.mask.stored) {
        near = by_parts(near, stored_gains(launch, column, frequency));
        far = by_parts(far, stored_gains(launch, column, opposite));
      }
      const Complex<T> sum = by_parts(add(p, q), near);
      const Complex<T> difference = by_parts(subtract(p, q), {far.im, far.re});
      rows.put(multiply_conjugate(subtract(sum, difference), q_turn), mirror_row);
      rows.put(multiply_conjugate(add(sum, difference), p_turn), row);
    }
  }

  PlanePass pass_;
  PlaneTransform<T> transform_;
};

}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
