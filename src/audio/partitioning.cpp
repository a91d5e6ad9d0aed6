#include "audio/partitioning.h"

#include <algorithm>
#include <set>
#include <vector>

namespace bandwright::internal {
namespace {

// Blocks then begin on whole vectors and cache lines.
constexpr Index kAlignment = 32;

// Costs for each point, where one radix-2 level of a transform is 1.
constexpr double kLoadOrStoreCost = 4;
constexpr double kProductCost = 3;
// The share by which everything slows, for each doubling beyond the cache.
constexpr double kOutOfCacheCost = 0.2;

Index count_distinct(std::span<const Path> paths, int Path::* end) {
  std::set<int> lines;
  for (const Path& path : paths) lines.insert(path.*end);
  return std::ssize(lines);
}

double cost_per_frame(const Partitioning& choice, std::span<const Path> paths, Index transforms,
                      int largest_fast) {
  Index products = 0;
  for (const Path& path : paths) {
    products += (path.reach() - 1) / choice.partition_taps - path.delay / choice.partition_taps + 1;
  }
  const int levels = exact_log2(choice.points);
  const double per_point = static_cast<double>(transforms) * (levels + kLoadOrStoreCost) +
                           static_cast<double>(products) * kProductCost;
  const double slowdown = 1 + kOutOfCacheCost * std::max(0, levels - exact_log2(largest_fast));
  return per_point * slowdown * choice.points / static_cast<double>(choice.hop);
}

}  // namespace

Partitioning choose_partitioning(std::span<const Path> paths, Index block, const TransformLimits& limits) {
  const Index reach = std::ranges::max(paths, {}, &Path::reach).reach();
  const Index outputs = count_distinct(paths, &Path::output);
  const Index transforms = count_distinct(paths, &Path::input) + outputs;
  const auto capped = [&](Index hop) { return block > 0 ? std::min(hop, block) : hop; };

  // A whole filter fits if that leaves at least a quarter of each block for new frames.
  std::vector<Partitioning> choices;
  for (int points = limits.smallest; points <= limits.largest; points *= 2) {
    const Index hop = Index{2} * points - round_up(reach - 1, kAlignment);
    if (hop >= points / 2) choices.push_back({points, capped(hop), reach, 1, outputs == std::ssize(paths)});
  }
  if (choices.empty() || block > 0) {
    for (int points = limits.smallest; points <= limits.largest; points *= 2) {
      const Index hop = capped(points);
      if (hop < reach) choices.push_back({points, hop, hop, divide_up(reach, hop), false});
    }
  }
  return std::ranges::min(choices, {}, [&](const Partitioning& choice) {
    return cost_per_frame(choice, paths, transforms, limits.largest_fast);
  });
}

}  // namespace bandwright::internal
