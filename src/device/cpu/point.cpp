#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/cpu/point.cpp"
#include <hwy/foreach_target.h>

#include <algorithm>

#include "device/cpu/cpu_kernel.h"
#include "device/cpu/pixel_codec.h"
#include "device/cpu/rules-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {
namespace {

/// An item is a few rows.
template <class T>
class PointKernel final : public ImageKernel {
 public:
  explicit PointKernel(const PointPass& pass)
      : pass_(pass), input_(codec_for<T>(pass.input)), output_(codec_for<T>(pass.output)) {}

  [[nodiscard]] std::size_t scratch_bytes() const override { return 2 * kStretch * sizeof(T); }
  [[nodiscard]] Index items(const ImageLaunch& launch) const override {
    return launch.geometry.planes * divide_up(launch.geometry.output.height, kRows);
  }

  void run(const ImageLaunch& launch, Index item, void* scratch) const noexcept override {
    const Planes& input = launch.geometry.input;
    const Planes& output = launch.geometry.output;
    const Index down = divide_up(output.height, kRows);
    const Index plane = item / down;
    const Span rows = intersect({item % down * kRows, kRows}, {0, output.height});
    const Levels<T> levels({}, launch, plane);
    T* const values = static_cast<T*>(scratch);
    T* const before = values + kStretch;
    for (Index row = rows.first; row < rows.end(); ++row) {
      for (Index first = 0; first < output.width; first += kStretch) {
        const Index count = std::min(kStretch, output.width - first);
        std::byte* const to = pixel_at(launch.output, output, pass_.output, plane, row, first);
        if (pass_.rule < PointRule::constant) {
          input_.decode(pixel_at(launch.input, input, pass_.input, plane, row, first), input.column_stride,
                        count, values);
        }
        if (pass_.rule == PointRule::restore) output_.decode(to, output.column_stride, count, before);
        RowRule<T>(launch, plane, row, first).apply(pass_.rule, values, count, before);
        output_.encode(values, count, levels, to, output.column_stride);
      }
    }
  }

 private:
  static constexpr Index kRows = 16;
  static constexpr Index kStretch = 1024;

  PointPass pass_;
  PixelCodec<T> input_;
  PixelCodec<T> output_;
};

std::shared_ptr<const CpuKernel> make_point(const PointPass& pass) {
  return make_in_precision<PointKernel>(pass);
}

}  // namespace
}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bandwright::internal {

HWY_EXPORT(make_point);

std::shared_ptr<const CpuKernel> make_cpu_kernel(const PointPass& pass) {
  return HWY_DYNAMIC_DISPATCH(make_point)(pass);
}

}  // namespace bandwright::internal
#endif
