#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>

#include "run/cost_model.h"
#include "run/team.h"

namespace bandwright::internal {

/// Chooses between the CPU and the first GPU for each job. It loads a driver only for a job that it expects a
/// GPU to finish sooner. Safe to use from many threads.
class AutoDevice {
 public:
  AutoDevice(std::shared_ptr<Member> cpu, const DeviceOptions& options)
      : cpu_(std::move(cpu)), options_(options) {}

  Team team_for(const JobSketch& job);

  /// The GPU's failure to start or to finish, if it has had one.
  [[nodiscard]] std::optional<std::string> failure() const;

 private:
  struct Guess {
    double milliseconds = 0;
    std::string text;
  };

  Team choose(const JobSketch& job, const Workload& on_cpu);
  /// Absent if the GPU cannot do the job.
  [[nodiscard]] std::optional<Guess> guess_for_gpu(const JobSketch& job) const;
  void open_gpu();

  std::shared_ptr<Member> cpu_;
  DeviceOptions options_;
  mutable std::mutex mutex_;
  std::map<double, Team> chosen_;  // By the CPU's operations, which tell a batch's kinds of file apart.
  bool has_looked_ = false;
  std::shared_ptr<Member> gpu_;
  std::optional<std::string> failure_to_open_;
};

}  // namespace bandwright::internal
