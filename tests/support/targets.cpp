#include "support/targets.h"

#include <hwy/targets.h>

#include "bandwright/error.h"
#include "run/registry.h"
#include "support/guarded_device.h"

namespace bandwright::internal::testing {
namespace {

// 0 is the processor's best.
void use_instruction_set(std::int64_t set) {
  hwy::SetSupportedTargetsForTest(set);
  hwy::GetChosenTarget().DeInit();
}

}  // namespace

std::vector<Target> all_targets() {
  std::vector<Target> targets;
  for (std::int64_t sets = HWY_TARGETS; sets != 0; sets &= sets - 1) {
    const std::int64_t set = sets & -sets;
    targets.push_back({std::string("cpu_") + hwy::TargetName(set), "cpu", {.threads = 3}, set});
  }
  for (const std::string backend : {"opencl", "cuda"}) {
    targets.push_back({backend, backend});
    targets.push_back({backend + "_small", backend, {.max_local_bytes = 32768, .max_lanes = 256}});
  }
  return targets;
}

std::string label_of(const ::testing::TestParamInfo<Target>& info) { return info.param.label; }

void OnEveryTarget::SetUp() {
  const Target& target = GetParam();
  if (target.instruction_set != 0) {
    if ((hwy::SupportedTargets() & target.instruction_set) == 0)
      GTEST_SKIP() << "this processor lacks " << target.label;
    use_instruction_set(target.instruction_set);
  }
  try {
    device_ = guard_memory(open_device(target.device, target.options).device);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::device_unavailable) throw;
    GTEST_SKIP() << error.what();
  }
  RecordProperty("device", device_->info().name + ", " + device_->info().detail);
}

void OnEveryTarget::TearDown() { use_instruction_set(0); }

}  // namespace bandwright::internal::testing
