// A TransformPass whose lines are `whole`. With L lanes, lane j transforms the points j, j + L, j + 2L, ...
// A last stage of radix L then joins the lanes, on squares that it transposes.

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/cpu/whole_line.cpp"
#include <hwy/foreach_target.h>

#include "core/aligned_memory.h"
#include "device/cpu/cpu_kernel.h"
#include "device/cpu/line_tiles.h"
#include "device/cpu/line_transform-inl.h"
#include "device/cpu/pairs-inl.h"
#include "device/cpu/strand-inl.h"
#include "device/cpu/transpose-inl.h"
#include "plan/roots.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {
namespace {

/// Contiguous points, a vector of them to a row.
template <class T>
struct LineLoad {
  const T* pairs;
  T sign;  ///< -0 to conjugate, else 0.
  Index step = 2 * kLanes<T>;

  [[nodiscard]] HWY_INLINE Complex<T> get(Index row) const {
    const Complex<T> value = load_shuffled_pairs(pairs + row * step);
    return {value.re, hn::Xor(value.im, splat(sign))};
  }
  [[nodiscard]] HWY_INLINE LineLoad parts(Index row, Index span) const {
    return {opaque(pairs + 2 * kLanes<T> * row), sign, 2 * kLanes<T> * span};
  }
};

/// The inputs of a butterfly of the last stage.
template <class T>
struct TurnedSquare {
  const Complex<T>* square;
  const T* twiddles;

  [[nodiscard]] HWY_INLINE Complex<T> get(int j) const {
    const Complex<T>& value = square[shuffled_lane<T>(j)];
    return j == 0 ? value : multiply(value, load_row(twiddles, j - 1));
  }
};

/// Its outputs.
template <class T, bool IsScaled>
struct LineStore {
  T* pairs;
  Index stride;
  T real_scale;
  T imaginary_scale;

  HWY_INLINE void put(Complex<T> value, int k) const {
    if constexpr (IsScaled)
      value = {hn::Mul(value.re, splat(real_scale)), hn::Mul(value.im, splat(imaginary_scale))};
    store_shuffled_pairs(value, pairs + k * stride);
  }
};

/// A tile is one line.
template <class T>
class WholeLineKernel final : public LineKernel {
 public:
  explicit WholeLineKernel(const TransformPass& pass)
      : storage_(pass.load.storage),
        rows_(pass.points / kLanes<T>),
        transform_(rows_),
        twiddles_(allocate_aligned(line_bytes())) {
    T* row = static_cast<T*>(twiddles_.get());
    for (Index first = 0; first < rows_; first += kLanes<T>) {
      for (Index j = 1; j < kLanes<T>; ++j, row += 2 * kLanes<T>) {
        for (int lane = 0; lane < kLanes<T>; ++lane) {
          const std::complex<double> w = root_of_unity(-j * (first + shuffled_lane<T>(lane)), pass.points);
          row[lane] = static_cast<T>(w.real());
          row[kLanes<T> + lane] = static_cast<T>(w.imag());
        }
      }
    }
  }

  [[nodiscard]] std::size_t scratch_bytes() const override { return line_bytes(); }
  [[nodiscard]] std::size_t table_bytes() const override { return line_bytes() + 4 * rows_ * sizeof(T); }
  [[nodiscard]] Index tiles(const TransformLaunch& launch) const override {
    return lines_of(launch.geometry);
  }
  [[nodiscard]] Index tile_points() const override { return rows_ * kLanes<T>; }

  void run(const TransformLaunch& launch, Span tiles, void* scratch) const noexcept override {
    LineTiles walk(launch, 1, tiles.first);
    for (Index left = tiles.count; left > 0; --left) {
      run_line(launch, walk.tile(), static_cast<T*>(scratch));
      if (left > 1) walk.next();
    }
  }

 private:
  [[nodiscard]] std::size_t line_bytes() const { return 2 * kLanes<T> * rows_ * sizeof(T); }

  HWY_INLINE void run_line(const TransformLaunch& launch, const LineTile& line, T* scratch) const {
    const LineGeometry& geometry = launch.geometry;
    const bool is_plain = storage_ == Storage::interleaved && geometry.input.point_stride == 1;
    if (!is_plain) gather(launch, line.input, scratch);
    const LineLoad<T> from{
        is_plain ? static_cast<const T*>(launch.input.first.handle) + 2 * line.input : scratch,
        geometry.input.conjugated ? -T{0} : T{0}};
    const Rows<T> work{scratch};
    transform_.run(from, work, work);

    T* const pairs = static_cast<T*>(launch.output.first.handle) + 2 * line.output;
    const auto scale = static_cast<T>(geometry.scale);
    if (scale == 1 && !geometry.output.conjugated) {
      join_lanes<false>(scratch, pairs, 1, 1);
    } else {
      join_lanes<true>(scratch, pairs, scale, geometry.output.conjugated ? -scale : scale);
    }
  }

  // So that the input's layout does not change the rounding.
  HWY_NOINLINE void gather(const TransformLaunch& launch, Index element, T* pairs) const {
    const Points<T> input{.first = static_cast<T*>(launch.input.first.handle),
                          .imaginary = static_cast<T*>(launch.input.imaginary.handle),
                          .storage = storage_};
    const Index stride = launch.geometry.input.point_stride;
    for (Index point = 0; point < tile_points(); point += kLanes<T>)
      store_pairs(input.get({element + point * stride, stride, point, 1, kLanes<T>}), pairs + 2 * point);
  }

  template <bool IsScaled>
  HWY_NOINLINE void join_lanes(const T* rows, T* pairs, T real_scale, T imaginary_scale) const {
    const Index count = rows_;
    const int* const order = transform_.rows();
    const T* twiddles = static_cast<const T*>(twiddles_.get());
    for (Index first = 0; first < count; first += kLanes<T>, twiddles += 2 * kLanes<T> * (kLanes<T> - 1)) {
      Complex<T> square[kLanes<T>];
      BANDWRIGHT_UNROLL for (int lane = 0; lane < kLanes<T>; ++lane) {
        square[lane] = load_row(rows, order[first + shuffled_lane<T>(lane)]);
      }
      transpose_complex(square);
      short_transform<T, kLanes<T>, kForward>(
          TurnedSquare<T>{square, twiddles},
          LineStore<T, IsScaled>{pairs + 2 * first, opaque(2 * count), real_scale, imaginary_scale});
    }
  }

  Storage storage_;
  Index rows_;
  LineTransform<T> transform_;
  Allocation twiddles_;
};

std::shared_ptr<const CpuKernel> make_whole_line(const TransformPass& pass) {
  return make_in_precision<WholeLineKernel>(pass);
}

}  // namespace
}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bandwright::internal {

HWY_EXPORT(make_whole_line);

std::shared_ptr<const CpuKernel> make_whole_line_kernel(const TransformPass& pass) {
  return HWY_DYNAMIC_DISPATCH(make_whole_line)(pass);
}

}  // namespace bandwright::internal
#endif
