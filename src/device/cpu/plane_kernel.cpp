#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "device/cpu/plane_kernel.cpp"
#include <hwy/foreach_target.h>

#include "device/cpu/plane_columns-inl.h"
#include "device/cpu/plane_rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace bandwright::internal::HWY_NAMESPACE {
namespace {

std::shared_ptr<const CpuKernel> make_plane_kernel(const PlanePass& pass) {
  return pass.step == PlanePass::Step::columns ? make_in_precision<ColumnsKernel>(pass)
                                               : make_in_precision<RowsKernel>(pass);
}

}  // namespace
}  // namespace bandwright::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bandwright::internal {

HWY_EXPORT(make_plane_kernel);

std::shared_ptr<const CpuKernel> make_cpu_kernel(const PlanePass& pass) {
  return HWY_DYNAMIC_DISPATCH(make_plane_kernel)(pass);
}

}  // namespace bandwright::internal
#endif
