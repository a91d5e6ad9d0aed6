#pragma once

#include "device/gpu/transform_layout.h"

namespace bandwright::internal {

/// Memory is quickest in runs of a cache line.
constexpr int kRunBytes = 128;

/// Chooses the radices, and how lines are shared among lanes. Throws if the pass is beyond the device.
TransformLayout lay_out_lines(const TransformPass& pass, const GpuResources& resources);
TransformLayout lay_out_lines(const ColumnPass& pass, const GpuResources& resources);
TransformLayout lay_out_lines(const PlanePass& pass, const GpuResources& resources);
/// One for each link, all for work-groups of about one size.
std::vector<TransformLayout> lay_out_lines(const TandemPass& pass, const GpuResources& resources);

}  // namespace bandwright::internal
