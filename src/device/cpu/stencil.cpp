#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/cpu/stencil.cpp"
#include <hwy/foreach_target.h>

#include <algorithm>
#include <array>

#include "device/cpu/cpu_kernel.h"
#include "device/cpu/pixel_codec.h"
#include "device/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {
namespace {

/// An item is a block of the output. The rows of its window go round a ring, so each is decoded once.
template <class T>
class StencilKernel final : public ImageKernel {
 public:
  explicit StencilKernel(const StencilPass& pass)
      : pass_(pass), input_(codec_for<T>(pass.input)), output_(codec_for<T>(pass.output)) {}

  [[nodiscard]] std::size_t scratch_bytes() const override { return (pass_.height + 1) * kPitch * sizeof(T); }
  [[nodiscard]] Index items(const ImageLaunch& launch) const override {
    const Planes& output = launch.geometry.output;
    return launch.geometry.planes * divide_up(output.height, kBlockRows) *
           divide_up(output.width, kBlockColumns);
  }

  void run(const ImageLaunch& launch, Index item, void* scratch) const noexcept override {
    const Planes& output = launch.geometry.output;
    const Index across = divide_up(output.width, kBlockColumns);
    const Index down = divide_up(output.height, kBlockRows);
    const Index plane = item / across / down;
    const Span rows = intersect({item / across % down * kBlockRows, kBlockRows}, {0, output.height});
    const Span columns = intersect({item % across * kBlockColumns, kBlockColumns}, {0, output.width});
    const Levels<T> levels(pass_.finish, launch, plane);

    T* const results = static_cast<T*>(scratch);
    Window window{};
    for (Index j = 0; j < pass_.height; ++j) window[j] = results + (j + 1) * kPitch;
    for (Index row = rows.first - pass_.height + 1; row < rows.end(); ++row) {
      std::rotate(window.begin(), window.begin() + 1, window.begin() + pass_.height);
      fetch(launch, plane, row - pass_.up + pass_.height - 1,
            {columns.first - pass_.left, columns.count + pass_.width - 1}, window[pass_.height - 1]);
      if (row < rows.first) continue;
      if (pass_.kind == StencilPass::Kind::taps) {
        apply_taps(window, static_cast<const T*>(launch.tables.handle) + launch.geometry.tables.taps,
                   columns.count, results);
      } else {
        apply_sobel(window, static_cast<T>(launch.levels.scale), columns.count, results);
      }
      output_.encode(results, columns.count, levels,
                     pixel_at(launch.output, output, pass_.output, plane, row, columns.first),
                     output.column_stride);
    }
  }

 private:
  using Window = std::array<T*, StencilPass::kLongestSide>;

  static constexpr Index kBlockRows = 64;
  static constexpr Index kBlockColumns = 1024;
  static constexpr Index kPitch = kBlockColumns + kWidestRun;
  static constexpr Index kAbreast = 4;  // Sums that do not wait for one another.

  HWY_NOINLINE void fetch(const ImageLaunch& launch, Index plane, Index row, Span columns, T* values) const {
    const Planes& input = launch.geometry.input;
    const auto* indices = static_cast<const std::int32_t*>(launch.tables.handle);
    // Loops run on to whole vectors, where stale numbers could be slow ones.
    std::fill(values + columns.count, values + std::min(kPitch, columns.count + kAbreast * kLanes<T>), T{0});
    if (row < 0 || row >= input.height) row = indices[launch.geometry.indices.rows + row];
    if (row < 0) {
      std::fill_n(values, columns.count, T{0});
      return;
    }
    const auto decode = [&](Index column, Index count, T* to) {
      input_.decode(pixel_at(launch.input, input, pass_.input, plane, row, column), input.column_stride,
                    count, to);
    };
    const Span inside = intersect(columns, {0, input.width});
    if (inside.count > 0) decode(inside.first, inside.count, values + (inside.first - columns.first));
    for (const Span outside :
         {intersect(columns, {-pass_.left, pass_.left}), intersect(columns, {input.width, columns.end()})}) {
      for (Index column = outside.first; column < outside.end(); ++column) {
        const Index source = indices[launch.geometry.indices.columns + column];
        values[column - columns.first] = 0;
        if (source >= 0) decode(source, 1, values + (column - columns.first));
      }
    }
  }

  HWY_NOINLINE void apply_taps(const Window& window, const T* taps, Index count, T* results) const {
    for (Index column = 0; column < count; column += kAbreast * kLanes<T>) {
      Vector<T> sums[kAbreast];
      // Which leaves even a lone -0 as it is.
      BANDWRIGHT_UNROLL for (Vector<T>& sum : sums) sum = splat(-T{0});
      for (Index j = 0; j < pass_.height; ++j) {
        for (Index i = 0; i < pass_.width; ++i) {
          const Vector<T> tap = splat(taps[j * pass_.width + i]);
          BANDWRIGHT_UNROLL for (Index k = 0; k < kAbreast; ++k) {
            sums[k] = hn::MulAdd(tap, load(window[j] + column + i + k * kLanes<T>), sums[k]);
          }
        }
      }
      BANDWRIGHT_UNROLL for (Index k = 0; k < kAbreast; ++k) store(sums[k], results + column + k * kLanes<T>);
    }
  }

  // Scaled by a power of two where the squares would overflow or vanish.
  static HWY_INLINE Vector<T> hypotenuse(Vector<T> x, Vector<T> y) {
    constexpr auto kLarge = static_cast<T>(sizeof(T) == sizeof(float) ? 0x1p50 : 0x1p450);
    constexpr auto kShift = static_cast<T>(sizeof(T) == sizeof(float) ? 0x1p90 : 0x1p700);
    const Vector<T> larger = hn::Max(x, y);
    const Vector<T> factor =
        hn::IfThenElse(hn::Gt(larger, splat(kLarge)), splat(1 / kShift),
                       hn::IfThenElse(hn::Lt(larger, splat(1 / kLarge)), splat(kShift), splat(T{1})));
    x = hn::Mul(x, factor);
    y = hn::Mul(y, factor);
    return hn::Div(hn::Sqrt(hn::MulAdd(x, x, hn::Mul(y, y))), factor);
  }

  HWY_NOINLINE void apply_sobel(const Window& window, T scale, Index count, T* results) const {
    const bool adds = pass_.kind == StencilPass::Kind::sobel_l1;
    const T* above = window[0];
    const T* centre = window[1];
    const T* below = window[2];
    const auto weigh = [](Vector<T> first, Vector<T> middle, Vector<T> last)
                           HWY_ATTR { return hn::MulAdd(splat(T{2}), middle, hn::Add(first, last)); };
    const auto smooth = [&](Index i)
                            HWY_ATTR { return weigh(load(above + i), load(centre + i), load(below + i)); };
    const auto change = [&](Index i) HWY_ATTR { return hn::Sub(load(below + i), load(above + i)); };
    for (Index i = 0; i < count; i += kLanes<T>) {
      const Vector<T> x = hn::Abs(hn::Sub(smooth(i + 2), smooth(i)));
      const Vector<T> y = hn::Abs(weigh(change(i), change(i + 1), change(i + 2)));
      store(hn::Mul(splat(scale), adds ? hn::Add(x, y) : hypotenuse(x, y)), results + i);
    }
  }

  StencilPass pass_;
  PixelCodec<T> input_;
  PixelCodec<T> output_;
};

std::shared_ptr<const CpuKernel> make_stencil(const StencilPass& pass) {
  return make_in_precision<StencilKernel>(pass);
}

}  // namespace
}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bandwright::internal {

HWY_EXPORT(make_stencil);

std::shared_ptr<const CpuKernel> make_cpu_kernel(const StencilPass& pass) {
  return HWY_DYNAMIC_DISPATCH(make_stencil)(pass);
}

}  // namespace bandwright::internal
#endif
