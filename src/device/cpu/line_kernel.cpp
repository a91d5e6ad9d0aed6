#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/cpu/line_kernel.cpp"
#include <hwy/foreach_target.h>

#include "device/cpu/cpu_kernel.h"
#include "device/cpu/line_transform-inl.h"
#include "device/cpu/plain_sides-inl.h"
#include "device/cpu/tile_side-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {
namespace {

bool is_plain(const TransformPass::Side& side) {
  return side.storage == Storage::interleaved && side.map == TransformPass::Map::none && !side.weighted;
}

template <class T>
class TransformKernel final : public LineKernel {
 public:
  explicit TransformKernel(const TransformPass& pass)
      : pass_(pass),
        transform_(pass.points),
        twiddles_(pass.points, pass.columns),
        fuses_load_(is_plain(pass.load) && transform_.fuses_load()),
        has_plain_store_(is_plain(pass.store) && !pass.store.twiddled) {}

  [[nodiscard]] std::size_t scratch_bytes() const override {
    return (pass_.filtered ? 2 : 1) * tile_reals() * sizeof(T);
  }
  [[nodiscard]] std::size_t table_bytes() const override {
    return twiddles_.bytes() + 4 * pass_.points * sizeof(T);
  }
  [[nodiscard]] Index tiles(const TransformLaunch& launch) const override {
    return LineTiles::count(launch, kLanes<T>);
  }
  [[nodiscard]] Index tile_points() const override { return pass_.points * kLanes<T>; }

  void run(const TransformLaunch& launch, Span tiles, void* scratch) const noexcept override {
    LineTiles walk(launch, kLanes<T>, tiles.first);
    for (Index left = tiles.count; left > 0; --left) {
      run_tile(launch, walk.tile(), Rows<T>{static_cast<T*>(scratch)});
      if (left > 1) walk.next();
    }
  }

 private:
  // Whole squares, since transpositions work on those.
  [[nodiscard]] Index tile_reals() const { return 2 * kLanes<T> * round_up(pass_.points, kLanes<T>); }

  HWY_INLINE void run_tile(const TransformLaunch& launch, const LineTile& tile, Rows<T> work) const {
    const LineAxis& axis = launch.geometry.axes[0];
    const TransformSide& output = launch.geometry.output;
    const bool is_whole = has_plain_store_ && tile.lines == kLanes<T>;
    T* const pairs = static_cast<T*>(launch.output.first.handle) + (is_whole ? 2 * tile.output : 0);
    if (is_whole && axis.output_stride == 1 && transform_.fuses_store() && !pass_.filtered) {
      const auto scale = static_cast<T>(launch.geometry.scale);
      const ColumnStore<T> columns{
          pairs, 2 * output.point_stride,           transform_.frequencies(), transform_.frequency_step(),
          scale, output.conjugated ? -scale : scale};
      load_and_transform(launch, tile, work, columns);
      return;
    }
    load_and_transform(launch, tile, work, work);
    if (pass_.filtered) work = filter_and_transform(launch, tile, work);
    if (is_whole && output.point_stride == 1 && pass_.points % kLanes<T> == 0 && launch.geometry.scale == 1 &&
        !output.conjugated) {
      store_transposed(work.rows, transform_.rows(), pass_.points, pairs, 2 * axis.output_stride);
    } else {
      TileSide<T>(pass_, pass_.store, launch, output, launch.output, tile, tile.output, axis.output_stride)
          .deliver(work.rows, transform_.rows(), twiddles_);
    }
  }

  template <class To>
  HWY_INLINE void load_and_transform(const TransformLaunch& launch, const LineTile& tile, Rows<T> work,
                                     const To& to) const {
    const LineAxis& axis = launch.geometry.axes[0];
    const TransformSide& input = launch.geometry.input;
    if (!fuses_load_ || tile.lines < kLanes<T> || axis.input_stride != 1 ||
        (pass_.load.twiddled && (axis.column_step != 1 || input.conjugated))) {
      TileSide<T>(pass_, pass_.load, launch, input, launch.input, tile, tile.input, axis.input_stride)
          .fetch(work.rows, twiddles_);
      transform_.run(work, work, to);
      return;
    }
    const T* pairs = static_cast<const T*>(launch.input.first.handle) + 2 * tile.input;
    const T sign = input.conjugated ? -T{0} : T{0};
    const Index stride = 2 * input.point_stride;
    if (!pass_.load.twiddled) {
      transform_.run(ColumnLoad<T, 0>{pairs, stride, sign, {}}, work, to);
    } else if (const TwiddleRows<T> rows = twiddles_.rows_from(tile.column); rows.coarse == nullptr) {
      transform_.run(ColumnLoad<T, 1>{pairs, stride, sign, rows}, work, to);
    } else {
      transform_.run(ColumnLoad<T, 2>{pairs, stride, sign, rows}, work, to);
    }
  }

  HWY_NOINLINE Rows<T> filter_and_transform(const TransformLaunch& launch, const LineTile& tile,
                                            Rows<T> spectrum) const {
    const Rows<T> work{spectrum.rows + tile_reals()};
    const IndexedFactors<T> filter{static_cast<const T*>(launch.tables.handle) + 2 * launch.geometry.filter,
                                   pass_.points * launch.geometry.columns};
    for (Index point = 0; point < pass_.points; ++point) {
      const Complex<T> product = multiply(
          spectrum.get(transform_.rows()[point]),
          filter.get(point * launch.geometry.columns + tile.column, launch.geometry.axes[0].column_step));
      work.put({product.re, hn::Neg(product.im)}, point);
    }
    transform_.run(work, work, work);
    return work;
  }

  TransformPass pass_;
  LineTransform<T> transform_;
  VectorTwiddles<T> twiddles_;
  bool fuses_load_;
  bool has_plain_store_;
};

std::shared_ptr<const CpuKernel> make_transform(const TransformPass& pass) {
  return make_in_precision<TransformKernel>(pass);
}

int own_vector_bytes() { return kLanes<float> * sizeof(float); }

}  // namespace
}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bandwright::internal {

HWY_EXPORT(make_transform);
HWY_EXPORT(own_vector_bytes);

std::shared_ptr<const CpuKernel> make_cpu_kernel(const TransformPass& pass) {
  return pass.whole ? make_whole_line_kernel(pass) : HWY_DYNAMIC_DISPATCH(make_transform)(pass);
}

int vector_bytes() { return HWY_DYNAMIC_DISPATCH(own_vector_bytes)(); }

}  // namespace bandwright::internal
#endif
