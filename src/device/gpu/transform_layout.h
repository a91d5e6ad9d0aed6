// How a work-group carries out a transform: the host's side of kernels/transform.cl.
#pragma once

#include <cstddef>
#include <vector>

#include "device/gpu/kernel_source.h"
#include "plan/limits.h"
#include "plan/pass.h"

namespace bandwright::internal {

struct TransformLayout {
  int points = 0;
  int held = 0;  ///< Points in each lane's registers.
  int lanes = 0;
  int stages = 0;
  int last_bits = 0;           ///< The last stage's radix is 2 to this power; the others' is `held`.
  int rounds = 0;              ///< Into how many pieces an exchange is cut, to fit local memory.
  bool keep_in_local = false;  ///< Whether the spectrum that serves several filters fits there too.
  std::size_t local_bytes = 0;
};

TransformLimits transform_limits(Precision precision, const GpuResources& resources);

/// Throws if the pass is outside those limits.
TransformLayout lay_out(const SpectralPass& pass, const GpuResources& resources);

/// The stages' tables, one after another, as complex numbers of that precision.
std::vector<std::byte> twiddle_tables(const TransformLayout& layout, Precision precision);

}  // namespace bandwright::internal
