// The cache of plans, and of all that lies behind them, is bounded.
#include "fft/plan_cache.h"

#include <malloc.h>

#include <algorithm>
#include <utility>

#include "fft/conformance.h"
#include "run/registry.h"

namespace bandwright::internal::testing {
namespace {

constexpr std::size_t kLengths = 1000;

std::size_t heap_in_use() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

void expect_memory_to_level_off(const std::vector<Index>& lengths) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "the sanitizer's heap cannot be measured with mallinfo2";
#endif
  const auto plans = std::make_shared<PlanCache>(open_device("cpu", {.threads = 1}).device);
  const std::size_t at_first = heap_in_use();
  std::vector<std::size_t> growth(kLengths);
  for (std::size_t i = 0; i < kLengths; ++i) {
    // In this order, long and short ones are spread evenly.
    const Index length = lengths.at(i * 617 % kLengths);
    through_transformer(plans, problem_of({{length}}))({{length}});
    growth[i] = std::max(heap_in_use(), at_first) - at_first;
  }
  // With no bound, the second would be twice the first.
  const std::size_t halfway = std::ranges::max(std::span(growth).first(kLengths / 2));
  EXPECT_LE(std::ranges::max(growth), halfway + halfway / 4);
}

std::vector<Index> lengths_from(Index length, bool smooth) {
  std::vector<Index> lengths;
  for (; lengths.size() < kLengths; ++length) {
    if (has_no_factor_above(13, length) == smooth) lengths.push_back(length);
  }
  return lengths;
}

TEST(FftPlanCache, MemoryLevelsOffOverLengthsWithTheirOwnKernels) {
  expect_memory_to_level_off(lengths_from(100, true));
}
TEST(FftPlanCache, MemoryLevelsOffOverLengthsWithTheirOwnChirps) {
  expect_memory_to_level_off(lengths_from(3000, false));
}

TEST(FftPlanCache, TablesAreSharedWhileTheyAreInUse) {
  const std::shared_ptr<Device> device = open_device("cpu").device;
  SharedWeights shared;
  const auto tables_of = [&](const Dense& dense, Precision precision = Precision::float32) {
    return shared.tables_of(schedule_fft(problem_of(dense), device->limits()).sweeps[0].weights, precision,
                            *device);
  };
  Allocation forward = tables_of({.lengths = {1009}});
  EXPECT_EQ(tables_of({.lengths = {1009}, .inverse = true}), forward);
  EXPECT_NE(tables_of({.lengths = {1009}}, Precision::float64), forward);
  EXPECT_NE(tables_of({.lengths = {1013}}), forward);
  const std::weak_ptr<void> watched = std::exchange(forward, nullptr);
  EXPECT_TRUE(watched.expired());
}

TEST(FftPlanCache, PlansTheSameProblemOnce) {
  PlanCache plans(open_device("cpu").device);
  const FftProblem problem = problem_of({{3, 100}});
  const auto program = plans.program_for(problem);
  EXPECT_NE(plans.program_for(problem_of({{3, 101}})), program);
  EXPECT_EQ(plans.program_for(problem), program);
}

}  // namespace
}  // namespace bandwright::internal::testing
