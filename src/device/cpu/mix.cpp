#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/cpu/mix.cpp"
#include <hwy/foreach_target.h>

#include <algorithm>

#include "device/cpu/cpu_kernel.h"
#include "device/cpu/lines.h"
#include "device/cpu/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {
namespace {

/// An item is a stretch of one route.
template <class T>
class MixKernel final : public FrameKernel {
 public:
  explicit MixKernel(const MixPass& /*pass*/) {}

  [[nodiscard]] std::size_t scratch_bytes() const override { return 2 * kStretchFrames * sizeof(T); }
  [[nodiscard]] Index items(const Launch& launch) const override { return stretches_of(launch); }

  void run(const Launch& launch, Index item, void* scratch) const noexcept override {
    const auto [route, frames] = stretch_of(launch, item);
    const Index length = round_up(frames.count, kLanes<T>);
    auto* sum = static_cast<T*>(scratch);
    // -0 adds to any sample, -0 too, without changing a bit.
    std::fill_n(sum, length, route.terms > 0 ? -T{0} : T{0});
    for (Index t = 0; t < route.terms; ++t) {
      const Term term = static_cast<const Term*>(launch.terms.handle)[route.first_term + t];
      const Vector<T> gain = splat(static_cast<const T*>(launch.filters.handle)[term.filter]);
      const T* samples = read_line(launch.input, term.input, {frames.first - term.delay, frames.count},
                                   length, sum + kStretchFrames);
      for (Index i = 0; i < length; i += kLanes<T>)
        store(hn::MulAdd(gain, load(samples + i), load(sum + i)), sum + i);
    }
    write_line(sum, launch.output, route.line, frames);
  }
};

std::shared_ptr<const CpuKernel> make_mix(const MixPass& pass) { return make_in_precision<MixKernel>(pass); }

}  // namespace
}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bandwright::internal {

HWY_EXPORT(make_mix);

std::shared_ptr<const CpuKernel> make_cpu_kernel(const MixPass& pass) {
  return HWY_DYNAMIC_DISPATCH(make_mix)(pass);
}

}  // namespace bandwright::internal
#endif
