// The kernels that transform tiles of lines.
#pragma once

#include "device/gpu/kernel_source.h"

namespace bandwright::internal {

KernelSource source_of(const ColumnPass& pass, const GpuResources& resources);
KernelSource source_of(const TransformPass& pass, const GpuResources& resources);
KernelSource source_of(const TandemPass& pass, const GpuResources& resources);

}  // namespace bandwright::internal
