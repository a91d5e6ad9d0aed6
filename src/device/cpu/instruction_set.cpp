#include <hwy/targets.h>

#include "device/cpu/cpu_kernel.h"

namespace bandwright::internal {

const char* instruction_set() {
  const std::int64_t best = hwy::SupportedAndGeneratedTargets().front();
  return best == HWY_AVX3 ? "AVX-512" : hwy::TargetName(best);
}

}  // namespace bandwright::internal
