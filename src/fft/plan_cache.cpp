#include "fft/plan_cache.h"

#include <utility>

namespace bandwright::internal {
namespace {

constexpr std::size_t kCachedPlans = 64;
constexpr std::size_t kCachedTableBytes = std::size_t{256} << 20;

}  // namespace

PlanCache::PlanCache(std::shared_ptr<Device> device)
    : device_(std::move(device)), programs_(kCachedPlans, kCachedTableBytes) {}

std::shared_ptr<const FftProgram> PlanCache::program_for(const FftProblem& problem) {
  {
    const std::scoped_lock lock(mutex_);
    if (const auto* found = programs_.find(problem)) return *found;
  }
  // Unlocked, so that a slow plan holds up no other. Two threads may make the same one, which is harmless.
  auto program =
      std::make_shared<const FftProgram>(*device_, schedule_fft(problem, device_->limits()), &weights_);
  const std::scoped_lock lock(mutex_);
  programs_.insert(problem, program, program->table_bytes());
  return program;
}

}  // namespace bandwright::internal
