#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "plan/limits.h"
#include "plan/pass.h"

namespace bandwright::internal {

/// What a GPU offers. Local memory and lanes are those of one work-group.
struct GpuResources {
  std::size_t local_bytes = 0;
  int lanes = 0;
  bool has_double = false;
  Index memory_bytes = 0;  ///< Of the whole device.
  GpuSpeed speed;
  Index tandem_cache_bytes = 0;  ///< Of the cache through which work-groups can hand data on, if they can.
};

/// A whole translation unit, which needs no option or include path.
struct KernelSource {
  std::string text;
  std::string entry;
  int lanes = 0;                ///< The size of its work-groups.
  std::size_t local_bytes = 0;  ///< CUDA gives this as dynamic shared memory; OpenCL's is in the text.
  int tile = 1;                 ///< The lines or columns that a work-group transforms.
  Index round_groups = 0;     ///< For a TandemPass, the work-groups that take all its links through one unit.
  bool starts_early = false;  ///< Whether it may be started while the kernel before it ends.
  std::vector<std::byte> twiddles;  ///< The tables that go with the text, if any.
};

/// The kernel files that `pass` needs, behind the constants that fit them to it and to `resources`.
KernelSource specialise(const Pass& pass, const GpuResources& resources);

}  // namespace bandwright::internal
