#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "device/device.h"
#include "plan/schedule.h"

namespace bandwright::internal {

/// The subject of a refusal.
std::string describe_job(const Schedule& schedule);

/// A schedule made ready on a device: its kernels compiled and its constant arrays filled.
/// Immutable, so any number of workspaces may run it at once. The device must outlive it.
class Program {
 public:
  Program(Device& device, const Schedule& schedule);

  [[nodiscard]] Device& device() const { return device_; }
  /// Without the contents of its arrays.
  [[nodiscard]] const Schedule& schedule() const { return schedule_; }
  [[nodiscard]] const Kernel& kernel(std::size_t step) const { return *kernels_[step]; }
  /// By ArrayId. Those of scratch arrays are empty.
  [[nodiscard]] const std::vector<Allocation>& constants() const { return constants_; }

 private:
  void fill_constants(const Schedule& schedule);

  Device& device_;
  Schedule schedule_;
  std::vector<std::shared_ptr<const Kernel>> kernels_;
  std::vector<Allocation> constants_;
};

/// The launch of `step` over `frames`, with its arrays in `memory`. The job's own operands are left empty.
Launch bind_step(const Schedule& schedule, const Step& step, std::span<const Allocation> memory, Span frames);

}  // namespace bandwright::internal
