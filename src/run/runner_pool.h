#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace bandwright::internal {

/// Lends each concurrent call a runner of its own: a queue, with the memory that goes with it.
template <class Runner>
class RunnerPool {
 public:
  /// Makes the first at once, so that its errors come early.
  explicit RunnerPool(std::function<std::unique_ptr<Runner>()> make)
      : make_(std::move(make)), nearest_(make_()) {}

  template <class Work>
  void use(const Work& work) {
    if (!nearest_in_use_.test_and_set(std::memory_order_acquire)) {
      const auto release = [](std::atomic_flag* flag) { flag->clear(std::memory_order_release); };
      const std::unique_ptr<std::atomic_flag, decltype(release)> held(&nearest_in_use_, release);
      work(*nearest_);
      return;
    }
    std::unique_ptr<Runner> runner = take_idle();
    work(*runner);
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(runner));
  }

 private:
  std::unique_ptr<Runner> take_idle() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return make_();
    std::unique_ptr<Runner> runner = std::move(idle_.back());
    idle_.pop_back();
    return runner;
  }

  std::function<std::unique_ptr<Runner>()> make_;
  std::unique_ptr<Runner> nearest_;  // Spares a lone caller the mutex, which shows on a short transform.
  std::atomic_flag nearest_in_use_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Runner>> idle_;
};

}  // namespace bandwright::internal
