#include "device/gpu/line_layout.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/fail.h"
#include "device/gpu/padding.h"
#include "plan/factors.h"

namespace bandwright::internal {
namespace {

constexpr std::size_t kMostStages = 5;
constexpr int kFewestLanes = 128;
// Memory is quickest in runs of a cache line.
constexpr int kRunBytes = 128;

/// Tries every list of radices with every number of lanes for a line.
class LayoutSearch {
 public:
  LayoutSearch(const TransformPass& pass, const GpuResources& resources)
      : pass_(pass),
        most_lanes_(std::min(resources.lanes, kMostLanes)),
        most_lines_(static_cast<int>(resources.local_bytes / bytes_of(pass.precision) / pass.points)) {
    // Filtered lines end in the layout in which they began.
    for (const auto& side : {pass.load, pass.filtered ? pass.load : pass.store}) {
      const int element_bytes = bytes_of(pass.precision) * (side.storage == Storage::interleaved ? 2 : 1);
      int& run = side.lines_adjacent ? wanted_lines_ : wanted_lanes_;
      run = std::max(run, (side.lines_adjacent ? kRunBytes : kRunBytes / 4) / element_bytes);
    }
    if (pass.points == 1) {
      radices_ = {1};
      consider(1);
    } else {
      factorise(pass.points, most_held(pass.precision));
    }
  }

  [[nodiscard]] const TransformLayout& best() const { return best_; }

 private:
  void factorise(Index rest, Index most) {
    if (rest == 1) {
      for (const int radix : radices_) {
        for (int turns = 1; turns * radix <= most_held(pass_.precision); ++turns) {
          consider(static_cast<int>(divide_up(pass_.points / radix, turns)));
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
      const Index own = divide_up(pass_.points / radix, line_lanes) * radix;
      held = std::max(held, own);
      slots += own * line_lanes;
    }
    const auto fits = [&](int tile) { return tile * line_lanes <= most_lanes_ && tile <= most_lines_; };
    if (held > most_held(pass_.precision) || !fits(1)) return;
    int tile = 1;
    while (fits(2 * tile) && (tile < wanted_lines_ || tile * line_lanes < kFewestLanes)) tile *= 2;

    // In stages over all the points. Short runs in memory, idle lanes and many registers each add to it.
    const int lanes = tile * line_lanes;
    const auto shortfall = [](int wanted, int run) {
      return std::max(0.0, std::log2(static_cast<double>(wanted) / run));
    };
    const double cost = static_cast<double>(slots * round_up(lanes, kWarpLanes)) / (pass_.points * lanes) +
                        shortfall(wanted_lines_, tile) * 0.6 + shortfall(wanted_lanes_, line_lanes) * 0.6 +
                        static_cast<double>(held) * 0.002;
    if (cost >= least_cost_) return;
    least_cost_ = cost;
    best_ = {.points = pass_.points,
             .radices = radices_,
             .held = static_cast<int>(held),
             .line_lanes = line_lanes,
             .tile = tile,
             .lanes = lanes};
  }

  const TransformPass& pass_;
  int most_lanes_;
  int most_lines_;
  int wanted_lines_ = 1;
  int wanted_lanes_ = 1;
  std::vector<int> radices_;
  double least_cost_ = std::numeric_limits<double>::infinity();
  TransformLayout best_;
};

}  // namespace

TransformLayout lay_out_lines(const TransformPass& pass, const GpuResources& resources) {
  check_points(pass, transform_limits(pass.precision, resources));
  TransformLayout layout = LayoutSearch(pass, resources).best();
  if (layout.radices.empty())
    fail(ErrorCode::unsupported, "this device cannot transform {} points in one pass", pass.points);
  layout.across_lines = pass.load.lines_adjacent;
  layout.last_across_lines =
      pass.filtered || layout.radices.size() == 1 ? pass.load.lines_adjacent : pass.store.lines_adjacent;
  // Half as many points need fewer registers, which lets more lanes wait on memory at once.
  const bool is_light = 2 * layout.held <= most_held(pass.precision);
  const int resident_lanes = is_light ? kMostLanes * 3 / 2 : kMostLanes;
  layout.resident_groups = std::max(1, resident_lanes / static_cast<int>(round_up(layout.lanes, kWarpLanes)));
  pad_rows(layout, pass.precision, resources.local_bytes);
  return layout;
}

}  // namespace bandwright::internal
