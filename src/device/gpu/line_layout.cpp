#include "device/gpu/line_layout.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/fail.h"
#include "device/gpu/padding.h"
#include "plan/factors.h"

namespace bandwright::internal {
namespace {

constexpr int kFewestLanes = 128;

struct Wishes {
  Precision precision = Precision::float32;
  int points = 0;
  int lines = 1;  ///< Side by side, for long runs in memory.
  int lanes = 1;  ///< Along a line, for the same.
  bool first_across_lines = false;
  bool last_across_lines = false;
  int group_lanes = kFewestLanes;  ///< More lines are taken until there are this many.
};

/// Tries every list of radices with every number of lanes for a line.
class LayoutSearch {
 public:
  LayoutSearch(const Wishes& wishes, const GpuResources& resources)
      : wishes_(wishes),
        most_lanes_(std::min(resources.lanes, kMostLanes)),
        most_lines_(static_cast<int>(resources.local_bytes / bytes_of(wishes.precision) / wishes.points)) {
    if (wishes.points == 1) {
      radices_ = {1};
      consider(1);
    } else {
      factorise(wishes.points, most_held(wishes.precision));
    }
  }

  [[nodiscard]] const TransformLayout& best() const { return best_; }

 private:
  void factorise(Index rest, Index most) {
    if (rest == 1) {
      for (const int radix : radices_) {
        for (int turns = 1; turns * radix <= most_held(wishes_.precision); ++turns) {
          consider(static_cast<int>(divide_up(wishes_.points / radix, turns)));
        }
      }
      return;
    }
    if (radices_.size() == kMostStages) return;
    for (const Index radix : divisors_of(rest, most)) {
      if (radix == 25 || radix == 27) continue;  // No butterflies: their factors are not coprime.
      radices_.push_back(static_cast<int>(radix));
      factorise(rest / radix, radix);
      radices_.pop_back();
    }
  }

  void consider(int line_lanes) {
    Index held = 0;
    Index slots = 0;
    for (const int radix : radices_) {
      const Index own = divide_up(wishes_.points / radix, line_lanes) * radix;
      held = std::max(held, own);
      slots += own * line_lanes;
    }
    const auto fits = [&](int tile) { return tile * line_lanes <= most_lanes_ && tile <= most_lines_; };
    if (held > most_held(wishes_.precision) || !fits(1)) return;
    int tile = 1;
    while (fits(2 * tile) && (tile < wishes_.lines || tile * line_lanes < wishes_.group_lanes)) tile *= 2;

    // In stages over all the points. Short runs in memory, idle lanes and many registers each add to it.
    const int lanes = tile * line_lanes;
    const auto shortfall = [](int wanted, int run) {
      return std::max(0.0, std::log2(static_cast<double>(wanted) / run));
    };
    const double cost = static_cast<double>(slots * round_up(lanes, kWarpLanes)) / (wishes_.points * lanes) +
                        shortfall(wishes_.lines, tile) * 0.6 + shortfall(wishes_.lanes, line_lanes) * 0.6 +
                        static_cast<double>(held) * 0.002;
    if (cost >= least_cost_) return;
    least_cost_ = cost;
    best_ = {.points = wishes_.points,
             .radices = radices_,
             .held = static_cast<int>(held),
             .line_lanes = line_lanes,
             .tile = tile,
             .lanes = lanes};
  }

  const Wishes& wishes_;
  int most_lanes_;
  int most_lines_;
  std::vector<int> radices_;
  double least_cost_ = std::numeric_limits<double>::infinity();
  TransformLayout best_;
};

TransformLayout lay_out(const Wishes& wishes, const GpuResources& resources) {
  TransformLayout layout = LayoutSearch(wishes, resources).best();
  if (layout.radices.empty())
    fail(ErrorCode::unsupported, "this device cannot transform {} points in one pass", wishes.points);
  layout.across_lines = wishes.first_across_lines;
  layout.last_across_lines =
      layout.radices.size() == 1 ? wishes.first_across_lines : wishes.last_across_lines;
  // Half as many points need fewer registers, which lets more lanes wait on memory at once.
  const bool is_light = 2 * layout.held <= most_held(wishes.precision);
  const int resident_lanes = is_light ? kMostLanes * 3 / 2 : kMostLanes;
  layout.resident_groups = std::max(1, resident_lanes / static_cast<int>(round_up(layout.lanes, kWarpLanes)));
  pad_rows(layout, wishes.precision, resources.local_bytes);
  return layout;
}

Wishes wishes_of(const TransformPass& pass) {
  // Filtered lines end in the layout in which they began.
  const TransformPass::Side& last = pass.filtered ? pass.load : pass.store;
  Wishes wishes{.precision = pass.precision,
                .points = pass.points,
                .first_across_lines = pass.load.lines_adjacent,
                .last_across_lines = last.lines_adjacent};
  for (const auto& side : {pass.load, last}) {
    const int element_bytes = bytes_of(pass.precision) * (side.storage == Storage::interleaved ? 2 : 1);
    int& run = side.lines_adjacent ? wishes.lines : wishes.lanes;
    run = std::max(run, (side.lines_adjacent ? kRunBytes : kRunBytes / 4) / element_bytes);
  }
  return wishes;
}

}  // namespace

TransformLayout lay_out_lines(const TransformPass& pass, const GpuResources& resources) {
  check_points(pass, transform_limits(pass.precision, resources));
  return lay_out(wishes_of(pass), resources);
}

std::vector<TransformLayout> lay_out_lines(const TandemPass& pass, const GpuResources& resources) {
  // At least two work-groups share a multiprocessor, so that one computes while another waits.
  GpuResources half = resources;
  half.lanes = std::min(resources.lanes, kMostLanes / 2);
  std::vector<TransformLayout> layouts;
  for (const TandemPass::Link& link : pass.links) {
    Wishes wishes = wishes_of(link.pass);
    wishes.group_lanes = half.lanes;
    layouts.push_back(lay_out(wishes, half));
  }
  return layouts;
}

TransformLayout lay_out_lines(const ColumnPass& pass, const GpuResources& resources) {
  check_points(pass, transform_limits(pass.precision, resources));
  TransformLayout layout = lay_out({.precision = pass.precision,
                                    .points = pass.points,
                                    .lines = kRunBytes / (2 * bytes_of(pass.precision)),
                                    .first_across_lines = true,
                                    .last_across_lines = true},
                                   resources);
  layout.twisted = true;
  return layout;
}

TransformLayout lay_out_lines(const PlanePass& pass, const GpuResources& resources) {
  check_points(pass, transform_limits(pass.precision, resources));
  const bool is_columns = pass.step == PlanePass::Step::columns;
  // A spectrum's strips already give runs in memory. What counts is that work-groups are small enough to
  // share a multiprocessor, so that one computes while another waits.
  const bool is_short = pass.points <= 64 * most_held(pass.precision);
  TransformLayout layout = lay_out({.precision = pass.precision,
                                    .points = pass.points,
                                    .lines = is_columns && is_short ? 2 : 1,
                                    .lanes = is_columns ? 1 : kWarpLanes / 2,
                                    .first_across_lines = is_columns,
                                    .last_across_lines = is_columns},
                                   resources);
  const int resident_lanes =
      8 * layout.held <= 5 * most_held(pass.precision) ? kMostLanes * 3 / 2 : kMostLanes * 5 / 4;
  const int groups = resident_lanes / static_cast<int>(round_up(layout.lanes, kWarpLanes));
  if (layout.resident_groups < 3)
    layout.resident_groups = std::max(layout.resident_groups, std::min(groups, 3));
  return layout;
}

}  // namespace bandwright::internal
