// How a work-group carries out a transform: the host's side of kernels/stages.cl.
#pragma once

#include <complex>
#include <cstddef>
#include <vector>

#include "device/gpu/kernel_source.h"
#include "plan/limits.h"
#include "plan/pass.h"

namespace bandwright::internal {

constexpr int kWarpLanes = 32;
constexpr std::size_t kMostStages = 5;
/// With the 128 registers that each needs, this many lanes fill a multiprocessor.
constexpr int kMostLanes = 512;

/// The points that a lane may keep in registers: 64 registers' worth.
constexpr int most_held(Precision precision) { return precision == Precision::float32 ? 32 : 16; }

struct TransformLayout {
  int points = 0;
  std::vector<int> radices;  ///< One for each stage.
  int held = 0;              ///< Points in each lane's registers.
  int line_lanes = 0;
  int tile = 1;  ///< Lines in a work-group.
  int lanes = 0;
  int resident_groups = 1;
  bool across_lines = false;  ///< Whether neighbouring lanes take neighbouring lines, before the last stage.
  bool last_across_lines = false;
  bool twisted = false;  ///< For folded points.
  bool natural_order = true;
  bool ascends_again = false;  ///< Whether one transform down is followed by any number up.

  int rounds = 1;  ///< Into how many pieces an exchange is cut, to fit local memory.
  int row_pitch = 0;
  int line_pitch = 0;
  bool keep_in_local = false;  ///< Whether the spectrum that serves several filters fits there too.
  std::size_t local_bytes = 0;
};

/// About how many work-groups the device runs at once.
inline int groups_at_once(const TransformLayout& layout, const GpuResources& resources) {
  return layout.resident_groups * resources.speed.multiprocessors;
}

TransformLimits transform_limits(Precision precision, const GpuResources& resources);

/// Throws if the pass is outside those limits.
TransformLayout lay_out(const SpectralPass& pass, const GpuResources& resources);

/// The stages' tables, one after another.
std::vector<std::complex<double>> stage_twiddles(const TransformLayout& layout);

}  // namespace bandwright::internal
