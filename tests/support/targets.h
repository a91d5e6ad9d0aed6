// The devices on which the conformance suite runs.
#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "device/device.h"

namespace bandwright::internal::testing {

struct Target {
  std::string label;
  std::string device;
  DeviceOptions options;
  std::int64_t instruction_set = 0;  ///< Highway's, for the CPU.
};

/// Each instruction set that was compiled, then OpenCL and CUDA: as they are, and held to 32 KB of local
/// memory and 256 lanes.
std::vector<Target> all_targets();

std::string label_of(const ::testing::TestParamInfo<Target>& info);

/// Skips, with the reason, where this machine lacks the target. The device's memory is guarded.
class OnEveryTarget : public ::testing::TestWithParam<Target> {
 protected:
  void SetUp() override;
  void TearDown() override;

  [[nodiscard]] const std::shared_ptr<Device>& device() const { return device_; }
  [[nodiscard]] const TransformLimits& limits(Precision precision) const {
    return device_->limits().transforms(precision);
  }

 private:
  std::shared_ptr<Device> device_;
};

}  // namespace bandwright::internal::testing

#define INSTANTIATE_ON_EVERY_TARGET(Suite, prefix) \
  INSTANTIATE_TEST_SUITE_P(prefix, Suite, ::testing::ValuesIn(all_targets()), label_of)
