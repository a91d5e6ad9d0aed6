#pragma once

#include <memory>
#include <mutex>

#include "core/recent_cache.h"
#include "fft/fft_program.h"

namespace bandwright::internal {

/// A device, and the transforms most recently planned on it. Safe to use from many threads.
class PlanCache {
 public:
  explicit PlanCache(std::shared_ptr<Device> device);

  [[nodiscard]] const std::shared_ptr<Device>& device() const { return device_; }
  std::shared_ptr<const FftProgram> program_for(const FftProblem& problem);

 private:
  std::shared_ptr<Device> device_;
  SharedWeights weights_;
  std::mutex mutex_;
  RecentCache<FftProblem, std::shared_ptr<const FftProgram>> programs_;
};

}  // namespace bandwright::internal
