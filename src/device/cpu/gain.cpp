#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/cpu/gain.cpp"
#include <hwy/foreach_target.h>

#include "device/cpu/cpu_kernel.h"
#include "device/cpu/mask-inl.h"
#include "device/cpu/pairs-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {
namespace {

/// An item is a row.
template <class T>
class GainKernel final : public ImageKernel {
 public:
  explicit GainKernel(GainPass pass) : pass_(std::move(pass)) {}

  [[nodiscard]] std::size_t scratch_bytes() const override { return 0; }
  [[nodiscard]] Index items(const ImageLaunch& launch) const override { return launch.geometry.input.height; }

  void run(const ImageLaunch& launch, Index row, void* /*scratch*/) const noexcept override {
    const Planes& plane = launch.geometry.input;
    const MaskGains<T> gains(pass_.mask, launch);
    T* const bins = static_cast<T*>(launch.output.handle) + plane.offset + row * plane.row_stride;
    const T* const tables = static_cast<const T*>(launch.tables.handle);
    const Index stored = launch.geometry.tables.stored + row * plane.row_stride;
    const Vector<T> sign = splat(static_cast<T>(launch.geometry.tables.stored_sign));
    for (Index column = 0; column < plane.width; column += kLanes<T>) {
      Vector<T> gain[1];
      gains.find({{launch.geometry.tables.across + column, row}}, gain);
      if (pass_.is_complex) {
        Complex<T> value = scaled(load_pairs(bins + 2 * column), gain[0]);
        if (pass_.mask.stored) value = multiply_signed(value, load_pairs(tables + stored + 2 * column), sign);
        store_pairs(value, bins + 2 * column);
      } else {
        const Vector<T> value = hn::Mul(load(bins + column), gain[0]);
        store(pass_.mask.stored ? hn::Mul(value, load(tables + stored + column)) : value, bins + column);
      }
    }
  }

 private:
  GainPass pass_;
};

std::shared_ptr<const CpuKernel> make_gain(const GainPass& pass) {
  return make_in_precision<GainKernel>(pass);
}

}  // namespace
}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bandwright::internal {

HWY_EXPORT(make_gain);

std::shared_ptr<const CpuKernel> make_cpu_kernel(const GainPass& pass) {
  return HWY_DYNAMIC_DISPATCH(make_gain)(pass);
}

}  // namespace bandwright::internal
#endif
