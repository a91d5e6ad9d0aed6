// The body of the public Fft: checks the caller's arrays, finds their plan, and takes them to the device.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "fft/caller_array.h"
#include "fft/plan_cache.h"

namespace bandwright::internal {

class FftRunner;

/// Safe to use from many threads.
class Transformer {
 public:
  /// Throws if the device lacks the precision, or the memory for such an array.
  Transformer(std::shared_ptr<PlanCache> plans, FftShape shape, std::optional<void*> cuda_stream);
  Transformer(const Transformer&) = delete;
  Transformer& operator=(const Transformer&) = delete;
  ~Transformer();

  void run(bool inverse, const CallerArray& input, const CallerArray& output);

 private:
  std::unique_ptr<FftRunner> take_runner();

  std::shared_ptr<PlanCache> plans_;
  FftShape shape_;
  std::optional<void*> cuda_stream_;
  std::unique_ptr<FftRunner> nearest_;  // Spares a lone caller the mutex, which shows on a short transform.
  std::atomic_flag nearest_in_use_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<FftRunner>> idle_;
};

}  // namespace bandwright::internal
