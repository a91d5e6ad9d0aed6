#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/cpu/summary.cpp"
#include <hwy/foreach_target.h>

#include <algorithm>
#include <limits>

#include "device/cpu/cpu_kernel.h"
#include "device/cpu/pixel_codec.h"
#include "device/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {
namespace {

/// An item is a row.
template <class T>
class SummaryKernel final : public ImageKernel {
 public:
  explicit SummaryKernel(const SummaryPass& pass) : pass_(pass), codec_(codec_for<T>(pass.type)) {}

  [[nodiscard]] std::size_t scratch_bytes() const override { return kStretch * sizeof(T); }
  [[nodiscard]] Index items(const ImageLaunch& launch) const override {
    return launch.geometry.planes * launch.geometry.input.height;
  }

  void run(const ImageLaunch& launch, Index item, void* scratch) const noexcept override {
    const Planes& input = launch.geometry.input;
    const Index plane = item / input.height;
    const Index row = item % input.height;
    T* const values = static_cast<T*>(scratch);
    double sum = 0;
    Vector<T> lowest = splat(std::numeric_limits<T>::max());
    Vector<T> highest = splat(std::numeric_limits<T>::lowest());
    for (Index first = 0; first < input.width; first += kStretch) {
      const Index count = std::min(kStretch, input.width - first);
      const Index padded = round_up(count, kLanes<T>);
      const auto fetch = [&](Index field) HWY_ATTR {
        if (field > 0 && !pass_.merges) return;
        codec_.decode(pixel_at(launch.input, input, pass_.type, plane, row, first) + field * sizeof(T),
                      input.column_stride, count, values);
      };
      fetch(0);
      std::fill(values + count, values + padded, T{0});
      Vector<T> sums = hn::Zero(Tag<T>());
      for (Index i = 0; i < count; i += kLanes<T>) sums = hn::Add(sums, load(values + i));
      sum += hn::GetLane(hn::SumOfLanes(Tag<T>(), sums));
      fetch(1);
      std::fill(values + count, values + padded, values[0]);
      for (Index i = 0; i < count; i += kLanes<T>) lowest = hn::Min(lowest, load(values + i));
      fetch(2);
      for (Index i = 0; i < count; i += kLanes<T>) highest = hn::Max(highest, load(values + i));
    }
    T* const result = reinterpret_cast<T*>(
        pixel_at(launch.output, launch.geometry.output, pixels_of(pass_.precision), plane, row, 0));
    result[0] = static_cast<T>(sum);
    result[1] = hn::GetLane(hn::MinOfLanes(Tag<T>(), lowest));
    result[2] = hn::GetLane(hn::MaxOfLanes(Tag<T>(), highest));
  }

 private:
  // Short, so that rounding errors stay small.
  static constexpr Index kStretch = 32 * kLanes<T>;

  SummaryPass pass_;
  PixelCodec<T> codec_;
};

std::shared_ptr<const CpuKernel> make_summary(const SummaryPass& pass) {
  return make_in_precision<SummaryKernel>(pass);
}

}  // namespace
}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bandwright::internal {

HWY_EXPORT(make_summary);

std::shared_ptr<const CpuKernel> make_cpu_kernel(const SummaryPass& pass) {
  return HWY_DYNAMIC_DISPATCH(make_summary)(pass);
}

}  // namespace bandwright::internal
#endif
