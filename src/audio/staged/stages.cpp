#include "audio/staged/stages.h"

#include <algorithm>
#include <bit>
#include <set>

#include "plan/launch.h"

namespace bandwright::internal {
namespace {

// One transform cannot be spread over beats, so these keep it a small part of one.
constexpr Index kMostBeatsAHop = 128;
constexpr Index kLongestHop = 65536;

/// Stages that cover the taps from some point to the end.
struct Choice {
  std::vector<Stage> stages;
  double cost = 0;  ///< For each frame.
};

Stage stage_for(std::span<const Path> paths, Index hop, Span taps, const TransformLimits& limits) {
  const int points = std::max(limits.smallest, static_cast<int>(std::bit_ceil(static_cast<unsigned>(hop))));
  const Index length = round_down(Index{2} * points - hop, hop);
  Stage stage{{.points = points, .hop = hop, .partition_taps = length}};
  for (Path path : paths) {
    const Span own = intersect(taps, {path.delay, std::ssize(path.taps)});
    if (own.count == 0) continue;
    path.taps = path.taps.subspan(own.first - path.delay, own.count);
    path.delay = own.first - taps.first;
    stage.partitioning.partitions = std::max(stage.partitioning.partitions, divide_up(path.reach(), length));
    stage.paths.push_back(path);
  }
  return stage;
}

/// Puts `stage` before those of `rest`, unless it has nothing to do.
Choice joined(Stage stage, Choice rest) {
  if (stage.paths.empty()) return rest;
  const Partitioning& cut = stage.partitioning;
  std::set<int> inputs;
  std::set<int> outputs;
  Index products = 0;
  for (const Path& path : stage.paths) {
    inputs.insert(path.input);
    outputs.insert(path.output);
    products += divide_up(path.reach(), cut.partition_taps) - path.delay / cut.partition_taps;
  }
  const auto other_transforms = static_cast<double>(inputs.size() + outputs.size() - 1);
  rest.cost += (cost_of(cut.points, products) + other_transforms * cost_of(cut.points, 0)) /
               static_cast<double>(cut.hop);
  rest.stages.insert(rest.stages.begin(), std::move(stage));
  return rest;
}

}  // namespace

std::vector<Stage> choose_stages(std::span<const Path> paths, Index block, const TransformLimits& limits) {
  if (paths.empty()) return {};
  const Index reach = std::ranges::max(paths, {}, &Path::reach).reach();
  const auto first_tap = [&](int level) { return 2 * (block << level) - 2 * block; };
  const Index longest = std::min({kMostBeatsAHop * block, kLongestHop, Index{limits.largest}});
  int levels = 1;
  while (block << levels <= longest && first_tap(levels) < reach) ++levels;

  // best[level] begins with a stage of that level's hop, and so follows from those above it.
  std::vector<Choice> best(levels);
  for (int level = levels - 1; level >= 0; --level) {
    const auto up_to = [&](Index end) {
      return stage_for(paths, block << level, {first_tap(level), end - first_tap(level)}, limits);
    };
    best[level] = joined(up_to(reach), {});
    for (int next = level + 1; next < levels; ++next) {
      Choice choice = joined(up_to(first_tap(next)), best[next]);
      if (choice.cost < best[level].cost) best[level] = std::move(choice);
    }
  }
  return std::move(best.front().stages);
}

double cost_of(int points, Index products) {
  constexpr double kLoadOrStoreCost = 4;
  // Dearer than offline, since a whole hop passes between two uses of a partition, and it leaves the cache.
  constexpr double kProductCost = 5;
  return points * (exact_log2(points) + kLoadOrStoreCost + kProductCost * static_cast<double>(products));
}

}  // namespace bandwright::internal
