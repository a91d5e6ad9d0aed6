#include "fft/tandem.h"

#include <algorithm>
#include <limits>

#include "plan/factors.h"

namespace bandwright::internal {
namespace {

constexpr int kLineAxes = 2;
// A unit that is part of a line is loaded in runs, which must fill a line of the cache.
constexpr Index kLeastRunBytes = 128;

/// Leaves that axis `run` long, and puts a new one for the runs after the line's axes.
void cut_into_runs(FftStep& step, std::size_t index, Index run) {
  auto& axes = step.geometry.axes;
  std::shift_right(axes.begin() + kLineAxes, axes.end(), 1);
  LineAxis& cut = axes[index];
  axes[kLineAxes] = {cut.count / run, cut.input_stride * run, cut.output_stride * run, cut.column_step * run};
  cut.count = run;
  if (step.chunked_axis >= 0) ++step.chunked_axis;
}

/// How many values of a last digit of `count` a unit takes, each of `points`. 0 if too few fit.
Index run_of(Index count, Index points, Index point_bytes, const TandemLimits& limits) {
  const std::vector<Index> runs = divisors_of(count, limits.unit_bytes / point_bytes / points);
  return runs.empty() || runs.back() * point_bytes < kLeastRunBytes ? 0 : runs.back();
}

TandemPass::Link link_of(const FftStep& step, Index unit_points) {
  TandemPass::Link link{step.pass, step.geometry.input.point_stride, step.geometry.output.point_stride};
  for (const LineAxis& axis : step.geometry.axes) {
    if (axis.count > 1 && link.lines() * step.pass.points < unit_points) link.axes.push_back(axis);
  }
  return link;
}

}  // namespace

std::vector<Index> split_for_tandem(Index length, std::size_t factors, Precision precision,
                                    const Limits& limits) {
  const Index longest = limits.transforms(precision).longest_column;
  const Index point_bytes = element_bytes(Storage::interleaved, precision);
  const Index most_points = limits.tandem.unit_bytes / point_bytes;
  const std::vector<Index> divisors = divisors_of(length, longest);
  // The evenest factors need the fewest registers, and leave the widest tiles.
  std::vector<Index> best;
  Index least_sum = std::numeric_limits<Index>::max();
  for (const Index first : divisors) {
    for (const Index second : divisors) {
      if (second > first || first * second > most_points) break;
      const Index rest = length / (first * second);
      if (rest * first * second != length || (factors == 2) != (rest == 1) || rest > longest) continue;
      if (first + second + rest >= least_sum) continue;
      if (factors == 3 && run_of(rest, first * second, point_bytes, limits.tandem) == 0) continue;
      least_sum = first + second + rest;
      best = {first, second, rest};
      best.resize(factors);
    }
  }
  return best;
}

void join_in_tandem(Sweep& sweep, std::size_t factors, const TandemLimits& limits) {
  if (factors != 2 && factors != 3) return;
  FftStep& first = sweep.steps[0];
  FftStep& second = sweep.steps[1];
  const Index point_bytes = element_bytes(Storage::interleaved, first.pass.precision);
  const Index most_points = limits.unit_bytes / point_bytes;
  Index unit_points = Index{first.pass.points} * second.pass.points;
  if (unit_points > most_points ||
      lines_of(first.geometry) * first.pass.points * point_bytes <= limits.cache_bytes)
    return;

  if (factors == 3) {
    // The first two steps leave the last digit alone, so a unit is some of its values.
    const Index run = run_of(first.geometry.axes[0].count, unit_points, point_bytes, limits);
    if (run == 0 || first.geometry.axes.back().count > 1) return;
    cut_into_runs(first, 0, run);
    cut_into_runs(second, 1, run);
    unit_points *= run;
  }
  const Index unit_bytes = unit_points * point_bytes;
  sweep.tandem = {
      .precision = first.pass.precision,
      .lag = static_cast<int>(std::max<Index>(1, (limits.lag_bytes + unit_bytes / 2) / unit_bytes))};
  const std::size_t links = factors == 2 ? sweep.steps.size() : 2;
  for (std::size_t i = 0; i < links; ++i) sweep.tandem.links.push_back(link_of(sweep.steps[i], unit_points));
}

Index counter_bytes_of(const Sweep& sweep) {
  if (sweep.tandem.links.empty()) return 0;
  return (lines_of(sweep.steps[0].geometry) / sweep.tandem.links[0].lines() + 1) *
         TandemLaunch::kCounterBytes;
}

}  // namespace bandwright::internal
