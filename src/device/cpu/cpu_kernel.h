#pragma once

#include <cstddef>
#include <memory>

#include "device/device.h"

namespace bandwright::internal {

/// A pass in the code of one instruction set. A launch is cut into items that threads take in any order.
class CpuKernel : public Kernel {
 public:
  /// What each thread needs, aligned and with any contents.
  [[nodiscard]] virtual std::size_t scratch_bytes() const = 0;
  [[nodiscard]] virtual Index items(const Launch& launch) const = 0;
  virtual void run(const Launch& launch, Index item, void* scratch) const noexcept = 0;
};

/// Each picks the best instruction set that the processor has.
std::shared_ptr<const CpuKernel> make_cpu_kernel(const SpectralPass& pass);
std::shared_ptr<const CpuKernel> make_cpu_kernel(const MixPass& pass);
std::shared_ptr<const CpuKernel> make_cpu_kernel(const DecodePass& pass);
std::shared_ptr<const CpuKernel> make_cpu_kernel(const EncodePass& pass);

/// The name of that instruction set.
const char* instruction_set();

/// `Implementation<float>` or `Implementation<double>`, as the pass says.
template <template <class> class Implementation, class Kind>
std::shared_ptr<const CpuKernel> make_in_precision(const Kind& pass) {
  if (pass.precision == Precision::float32) return std::make_shared<Implementation<float>>(pass);
  return std::make_shared<Implementation<double>>(pass);
}

}  // namespace bandwright::internal
