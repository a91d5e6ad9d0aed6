#pragma once

#include <cstddef>
#include <memory>

#include "device/device.h"

namespace bandwright::internal {

/// A pass in the code of one instruction set.
class CpuKernel : public Kernel {
 public:
  /// What each thread needs, aligned and with any contents.
  [[nodiscard]] virtual std::size_t scratch_bytes() const = 0;
  [[nodiscard]] virtual std::size_t table_bytes() const { return 0; }
};

/// For a launch that is cut into items, which threads take in any order.
template <class Arguments>
class ItemKernel : public CpuKernel {
 public:
  [[nodiscard]] virtual Index items(const Arguments& launch) const = 0;
  virtual void run(const Arguments& launch, Index item, void* scratch) const noexcept = 0;
};

using FrameKernel = ItemKernel<Launch>;
using ImageKernel = ItemKernel<ImageLaunch>;

/// For a TransformLaunch, which is cut into tiles of lines.
class LineKernel : public CpuKernel {
 public:
  [[nodiscard]] virtual Index tiles(const TransformLaunch& launch) const = 0;
  [[nodiscard]] virtual Index tile_points() const = 0;
  virtual void run(const TransformLaunch& launch, Span tiles, void* scratch) const noexcept = 0;
};

/// Each picks the best instruction set that the processor has.
std::shared_ptr<const CpuKernel> make_cpu_kernel(const SpectralPass& pass);
std::shared_ptr<const CpuKernel> make_cpu_kernel(const ColumnPass& pass);
std::shared_ptr<const CpuKernel> make_cpu_kernel(const TransformPass& pass);
std::shared_ptr<const CpuKernel> make_cpu_kernel(const MixPass& pass);
std::shared_ptr<const CpuKernel> make_cpu_kernel(const ShapePass& pass);
std::shared_ptr<const CpuKernel> make_cpu_kernel(const DecodePass& pass);
std::shared_ptr<const CpuKernel> make_cpu_kernel(const EncodePass& pass);
std::shared_ptr<const CpuKernel> make_cpu_kernel(const PlanePass& pass);
std::shared_ptr<const CpuKernel> make_cpu_kernel(const StencilPass& pass);
std::shared_ptr<const CpuKernel> make_cpu_kernel(const GainPass& pass);
std::shared_ptr<const CpuKernel> make_cpu_kernel(const PointPass& pass);
std::shared_ptr<const CpuKernel> make_cpu_kernel(const SummaryPass& pass);

/// What `make_cpu_kernel` gives for a pass whose lines are whole.
std::shared_ptr<const CpuKernel> make_whole_line_kernel(const TransformPass& pass);

/// The name of that instruction set.
const char* instruction_set();

/// The size of its vectors.
int vector_bytes();

/// `Implementation<float>` or `Implementation<double>`, as the pass says.
template <template <class> class Implementation, class Kind>
std::shared_ptr<const CpuKernel> make_in_precision(const Kind& pass) {
  if (pass.precision == Precision::float32) return std::make_shared<Implementation<float>>(pass);
  return std::make_shared<Implementation<double>>(pass);
}

}  // namespace bandwright::internal
