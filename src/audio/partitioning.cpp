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
constexpr double kUnfusedCost = 4;
constexpr double kColumnPassCost = 16;
constexpr double kProductCost = 3;
// The share by which everything slows, for each doubling beyond the cache.
constexpr double kOutOfCacheCost = 0.2;

// A stream keeps about a dozen copies of a block of each channel, and should leave most of the memory free.
constexpr Index kBlocksInMemory = 32;

Index count_distinct(std::span<const Path> paths, int Path::* end) {
  std::set<int> lines;
  for (const Path& path : paths) lines.insert(path.*end);
  return std::ssize(lines);
}

class Choices {
 public:
  Choices(std::span<const Path> paths, Index block)
      : paths_(paths),
        reach_(std::ranges::max(paths, {}, &Path::reach).reach()),
        inputs_(count_distinct(paths, &Path::input)),
        outputs_(count_distinct(paths, &Path::output)),
        block_(block) {}

  void add_unsplit(const TransformLimits& limits) {
    for (int points = limits.smallest; points <= limits.largest; points *= 2) add_whole({.points = points});
    if (!choices_.empty() && block_ == 0) return;
    for (int points = limits.smallest; points <= limits.largest; points *= 2)
      add_partitioned({.points = points});
  }

  /// Blocks grow beyond `most_samples`, over all channels, only until half of each is new frames.
  void add_split(const TransformLimits& limits, Index most_samples) {
    if (limits.fast_column == 0) return;
    Partitioning shape{.points = limits.fast_row, .rows = ColumnPass::kFewestPoints};
    while (shape.block_samples() <= limits.block_per_tap * reach_) {
      const bool is_needed = shape.block_samples() < 4 * reach_ - 2 * kAlignment;
      if (!is_needed && shape.block_samples() * std::max(inputs_, outputs_) > most_samples) return;
      add_whole(shape);
      if (shape.rows >= limits.fast_column && shape.points < limits.largest) {
        shape.points *= 2;
      } else if (shape.rows < limits.longest_column) {
        shape.rows *= 2;
      } else {
        add_partitioned(shape);
        return;
      }
    }
  }

  [[nodiscard]] Partitioning cheapest(const TransformLimits& limits) const {
    return std::ranges::min(choices_, {}, [&](const auto& choice) { return cost_per_frame(choice, limits); });
  }

 private:
  [[nodiscard]] Index capped(Index hop) const { return block_ > 0 ? std::min(hop, block_) : hop; }

  /// A whole filter fits if that leaves at least a quarter of each block for new frames.
  void add_whole(Partitioning shape) {
    const Index hop = shape.block_samples() - round_up(reach_ - 1, kAlignment);
    if (hop < shape.block_samples() / 4) return;
    shape.hop = capped(hop);
    shape.partition_taps = reach_;
    shape.fused = outputs_ == std::ssize(paths_);
    choices_.push_back(shape);
  }

  void add_partitioned(Partitioning shape) {
    shape.hop = shape.partition_taps = capped(shape.block_samples() / 2);
    shape.partitions = divide_up(reach_, shape.hop);
    if (shape.partitions > 1) choices_.push_back(shape);
  }

  [[nodiscard]] double cost_per_frame(const Partitioning& choice, const TransformLimits& limits) const {
    Index products = 0;
    for (const Path& path : paths_) {
      products += (path.reach() - 1) / choice.partition_taps - path.delay / choice.partition_taps + 1;
    }
    const int levels = exact_log2(choice.points);
    const double columns = choice.rows > 1 ? exact_log2(choice.rows) + kColumnPassCost : 0;
    const double transform = levels + kLoadOrStoreCost + columns + (choice.fused ? 0 : kUnfusedCost);
    const double per_point =
        static_cast<double>(inputs_ + outputs_) * transform + static_cast<double>(products) * kProductCost;
    const double slowdown = 1 + kOutOfCacheCost * std::max(0, levels - exact_log2(limits.largest_fast));
    return per_point * slowdown * static_cast<double>(choice.block_samples()) /
           static_cast<double>(choice.hop);
  }

  std::span<const Path> paths_;
  Index reach_;
  Index inputs_;
  Index outputs_;
  Index block_;
  std::vector<Partitioning> choices_;
};

}  // namespace

Partitioning choose_partitioning(std::span<const Path> paths, Index block, Precision precision,
                                 const Limits& limits) {
  const TransformLimits& transforms = limits.transforms(precision);
  Choices choices(paths, block);
  choices.add_unsplit(transforms);
  choices.add_split(transforms, limits.memory_bytes / kBlocksInMemory / bytes_of(precision));
  return choices.cheapest(transforms);
}

}  // namespace bandwright::internal
