#include "image/hole_filler.h"

#include <algorithm>

#include "image/stencil_route.h"
#include "image/summaries.h"

namespace bandwright::internal {
namespace {

/// A plane that is missing from a volume has no nearer neighbours than the next ones, however far those are.
Extent evenly_spaced(Extent extent) {
  extent.z_spacing = 1;
  return extent;
}

}  // namespace

HoleFiller::HoleFiller(ScheduleBuilder& builder)
    : builder_(builder),
      extent_(evenly_spaced(builder.problem().extent())),
      route_(make_route(builder, blur_gains(1), Edge::reflect, extent_)) {
  builder.expect_reals(3 * extent_.height * extent_.width);
}

Site HoleFiller::add_filling(const Site& pixels) {
  const Site filled = add_saved_copy(builder_, pixels);
  const Site known = builder_.reserve(extent_);
  const Site presence = builder_.reserve(extent_);
  const Site summaries = reserve_summaries(builder_, 1, extent_.depth, Site::Kind::work);
  const Index longest = std::max({extent_.depth, extent_.height, extent_.width});
  const auto add_census = [&] {
    builder_.add({.rule = PointRule::presence}, filled, presence);
    add_merge(builder_, add_row_summaries(builder_, presence), summaries);
  };

  add_census();
  for (Index sigma = 1; sigma < 4 * longest; sigma *= 2) {
    builder_.begin_stage({.fills_holes = true});
    const PlacedMask blur = route_->add_mask(blur_gains(static_cast<double>(sigma)));
    builder_.add({.rule = PointRule::known}, filled, known);
    route_->add_filter(blur, known, {.to = known});
    route_->add_filter(blur, presence, {.to = presence});
    builder_.add({.rule = PointRule::fill, .held = filled, .weights = presence}, known, filled);
    add_census();
  }
  builder_.begin_stage({.fills_holes = true});
  builder_.add({.rule = PointRule::known}, filled, filled);
  builder_.begin_stage();
  return filled;
}

}  // namespace bandwright::internal
