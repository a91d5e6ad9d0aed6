// What `--device` means for a job on files.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "run/auto_device.h"
#include "run/report.h"

namespace bandwright::internal {

/// The CPU, and each vendor's GPUs as the first of their drivers offers them.
std::vector<DeviceInfo> distinct_hardware(const std::vector<DeviceInfo>& devices);

/// Safe to use from many threads.
class DeviceChoice {
 public:
  /// Opens a device, a comma list of them, or "all". For "auto" it opens only the CPU. A named device that is
  /// missing is an error.
  DeviceChoice(std::string_view names, const DeviceOptions& options);

  [[nodiscard]] bool is_auto() const { return auto_.has_value(); }
  /// For `auto` the CPU, for a job that is not weighed.
  [[nodiscard]] const Team& team() const { return team_; }
  /// For a job that cannot be shared.
  void keep_one();

  /// Whether `team_for` looks at the job.
  [[nodiscard]] bool weighs_jobs() const;
  /// `offered` is the team, or the part of it that drew a batch's file. Beside a GPU, the CPU sits out a job
  /// that it would only delay.
  Team team_for(const JobSketch& job, const Team& offered);

  /// `worked`, with the named devices in their order, also those that did nothing.
  [[nodiscard]] std::vector<DeviceShare> all_shares(const std::vector<DeviceShare>& worked) const;
  /// One for each device that has failed without failing the job.
  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  void open_named(std::string_view names, const DeviceOptions& options);
  void open_all(const DeviceOptions& options);

  Team team_;
  std::optional<AutoDevice> auto_;
  std::vector<std::string> failures_to_open_;
};

}  // namespace bandwright::internal
