// The kernels for the passes of plan/image_pass.h.
#pragma once

#include "device/gpu/kernel_source.h"

namespace bandwright::internal {

KernelSource source_of(const PlanePass& pass, const GpuResources& resources);
KernelSource source_of(const StencilPass& pass, const GpuResources& resources);
KernelSource source_of(const GainPass& pass, const GpuResources& resources);
KernelSource source_of(const PointPass& pass, const GpuResources& resources);
KernelSource source_of(const SummaryPass& pass, const GpuResources& resources);

}  // namespace bandwright::internal
