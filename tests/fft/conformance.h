// Runs transforms on a device, and holds them to the oracle.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "fft/plan_cache.h"
#include "fft/problems.h"
#include "support/targets.h"

namespace bandwright::internal::testing {

/// One problem, ready to run. It fails the test if it touches anything but the output.
using Transform = std::function<Array(const Array&)>;

/// On host arrays, as the public interface does it.
Transform through_transformer(const std::shared_ptr<PlanCache>& plans, const FftProblem& problem);

/// On the device's own memory, by a given schedule. No stride may be negative.
Transform through_program(Device& device, const FftProblem& problem, const FftSchedule& schedule);

/// How many random inputs make up the 4096 values over which errors are pooled.
unsigned runs_to_pool(const FftProblem& problem);

/// Holds the error on that many random inputs to its bound.
::testing::AssertionResult is_accurate(const Transform& transform, const FftProblem& problem, unsigned runs);

/// Limits under which short transforms take many passes.
Limits shrunken(Limits limits, int longest_line, int longest_column);

int passes_of(const FftSchedule& schedule);

class FftConformance : public OnEveryTarget {
 protected:
  void SetUp() override;

  [[nodiscard]] const std::shared_ptr<PlanCache>& plans() const { return plans_; }
  [[nodiscard]] Array transform(const FftProblem& problem, const Array& input) const;

  void check(const FftProblem& problem) const;
  void check(const Dense& dense) const { check(problem_of(dense)); }
  /// With no pass over more than `longest` points, which must lead to that many passes.
  void check_in_passes(int passes, int longest, const FftProblem& problem) const;

 private:
  std::shared_ptr<PlanCache> plans_;
};

// Subsets of all_targets(), for tests whose oracle or whose kernels take too long to repeat on each.
std::vector<Target> cpu_targets();
std::vector<Target> gpu_targets();
/// The CPU with the best instruction set that it has.
std::vector<Target> best_cpu();
/// OpenCL and CUDA as they are.
std::vector<Target> uncapped_gpus();
std::vector<Target> operator+(std::vector<Target> first, const std::vector<Target>& second);

}  // namespace bandwright::internal::testing

#define INSTANTIATE_ON(targets, Suite, prefix) \
  INSTANTIATE_TEST_SUITE_P(prefix, Suite, ::testing::ValuesIn(targets), label_of)
