// Passes in tandem, under limits so small that short arrays have many units.
#include <map>

#include "device/gpu/gpu_device.h"
#include "fft/conformance.h"

namespace bandwright::internal::testing {
namespace {

constexpr TandemLimits kTinyCache{.cache_bytes = 1, .unit_bytes = 64 << 10, .lag_bytes = 16 << 10};

struct Case {
  Dense dense;
  int longest = 0;  ///< Of one pass.
  std::size_t links = 0;
};

std::vector<Case> cases() {
  return {
      {{.lengths = {37, 1024}}, 32, 2},
      {{.lengths = {37, 1024}, .precision = kDouble, .inverse = true, .in_place = true}, 32, 2},
      // Tiles end in part of a unit, and the links' work-groups differ in size.
      {{.lengths = {9, 35 * 66}, .storage = Storage::split}, 66, 2},
      {{.lengths = {3, 5, 900}, .kind = FftKind::real, .in_place = true}, 32, 2},
      {{.lengths = {21, 900}, .kind = FftKind::real, .inverse = true}, 32, 2},
      {{.lengths = {21, 600}, .kind = FftKind::dct2, .norm = FftNorm::ortho}, 32, 2},
      {{.lengths = {21, 499}, .inverse = true}, 32, 3},
      // A unit is part of a line.
      {{.lengths = {3, 16 * 16 * 32}, .precision = kDouble}, 32, 2},
      {{.lengths = {3, 2039}}, 16, 2},
      // Its runs would be too short.
      {{.lengths = {3, 16381}}, 32, 0},
  };
}

FftSchedule plan(const Case& each, const Limits& device) {
  Limits limits = shrunken(device, each.longest, each.longest);
  limits.tandem = kTinyCache;
  // So that the last chunk is a short one.
  limits.chunk_points = 1 << 14;
  return schedule_fft(problem_of(each.dense), limits);
}

Limits large_gpu() {
  return gpu_limits({.local_bytes = 232448,
                     .lanes = 1024,
                     .has_double = true,
                     .memory_bytes = Index{80} << 30,
                     .speed = {.multiprocessors = 132},
                     .tandem_cache_bytes = 50 << 20},
                    1);
}

/// The unit to which each element on that side of a link belongs.
std::map<Index, Index> units_of(const FftStep& step, const TandemPass::Link& link, bool is_output) {
  std::map<Index, Index> units;
  const Index point_stride = is_output ? link.output_stride : link.input_stride;
  for (Index line = 0; line < lines_of(step.geometry); ++line) {
    Index first = 0, rest = line;
    for (const LineAxis& axis : step.geometry.axes) {
      first += rest % axis.count * (is_output ? axis.output_stride : axis.input_stride);
      rest /= axis.count;
    }
    for (int point = 0; point < step.pass.points; ++point)
      units[first + point * point_stride] = line / link.lines();
  }
  return units;
}

TEST(TandemPlanning, ALinkLoadsJustWhatTheLastStoredForTheSameUnit) {
  for (const Case& each : cases()) {
    SCOPED_TRACE(text_of(problem_of(each.dense)));
    const Sweep sweep = plan(each, large_gpu()).sweeps.front();
    const std::vector<TandemPass::Link>& links = sweep.tandem.links;
    EXPECT_EQ(links.size(), each.links);
    for (std::size_t i = 1; i < links.size(); ++i) {
      const auto loaded = units_of(sweep.steps[i], links[i], false);
      EXPECT_EQ(loaded, units_of(sweep.steps[i - 1], links[i - 1], true));
      EXPECT_GT(loaded.rbegin()->second, 0);
    }
  }
}

TEST(TandemPlanning, IsForArraysBeyondTheCacheWhoseUnitsFitIt) {
  const auto links_for = [](const Dense& dense) {
    return schedule_fft(problem_of(dense), large_gpu()).sweeps.front().tandem.links.size();
  };
  EXPECT_EQ(links_for({{1024, 1 << 16}}), 2);
  EXPECT_EQ(links_for({{1024, 65537}}), 3);
  EXPECT_EQ(links_for({{1 << 26}}), 2);
  EXPECT_EQ(links_for({{16, 1 << 16}}), 0);
  EXPECT_EQ(links_for({.lengths = {1 << 16, 1024}, .axes = {0}}), 0);
}

TEST(TandemPlanning, AddsNoPassWhereItCannotBeUsed) {
  // The evenest three factors of 11^6 and 13^6 would make runs that are too short or too long.
  for (const Index length : {1771561, 4826809}) {
    const FftProblem problem = problem_of({{32, length}});
    Limits apart = large_gpu();
    apart.tandem = {};
    EXPECT_LE(passes_of(schedule_fft(problem, large_gpu()).sweeps.front()).size(),
              passes_of(schedule_fft(problem, apart).sweeps.front()).size());
  }
}

class Tandem : public FftConformance {};

TEST_P(Tandem, IsAccurateForEveryKindOfLink) {
  if (device()->limits().tandem.cache_bytes == 0) GTEST_SKIP() << "this device runs no passes in tandem";
  for (const Case& each : cases()) {
    const FftProblem problem = problem_of(each.dense);
    EXPECT_TRUE(is_accurate(through_program(*device(), problem, plan(each, device()->limits())), problem, 2));
  }
}

INSTANTIATE_ON(gpu_targets(), Tandem, Fft);

}  // namespace
}  // namespace bandwright::internal::testing
