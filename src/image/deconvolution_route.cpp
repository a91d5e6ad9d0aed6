#include "image/deconvolution_route.h"

#include <algorithm>
#include <cmath>

#include "image/stencil_route.h"
#include "image/summaries.h"
#include "plan/factors.h"

namespace bandwright::internal {
namespace {

/// They grow with the filter's largest gain, which is where H first falls to 0. For a box of variance s^2
/// that is about s^2 / (6 sqrt(balance)).
Index wiener_steps(const Deblur& deblur) {
  constexpr double kFewest = 20;
  constexpr double kMost = 500;
  double variance = 0;
  const Taps& psf = deblur.psf;
  psf.for_each([&](Index plane, Index row, Index column, double tap) {
    for (const Index away : {plane - psf.centre_plane, row - psf.centre_row, column - psf.centre_column})
      variance += tap * static_cast<double>(away * away);
  });
  return static_cast<Index>(std::clamp(variance / (4 * std::sqrt(deblur.options.balance)), kFewest, kMost));
}

}  // namespace

DeconvolutionRoute::DeconvolutionRoute(ScheduleBuilder& builder, const Deblur& deblur)
    : builder_(builder),
      deblur_(deblur),
      picture_(builder.problem().extent()),
      canvas_(choose_canvas()),
      route_(
          make_route(builder, gains_of(false), builder.problem().options.edge.value_or(Edge::wrap), canvas_)),
      mask_(route_->add_mask(gains_of(false))) {
  builder.expect_reals(2 * canvas_.height * canvas_.width);
}

Gains DeconvolutionRoute::gains_of(bool blurs_again) const {
  Gains gains{.kernel = deblur_.psf};
  if (is_wiener()) gains.inversion = {deblur_.options.balance, blurs_again};
  return gains;
}

Extent DeconvolutionRoute::choose_canvas() const {
  if (!is_open()) return picture_;
  // Room for all that the picture saw. Wiener's smooth scene also needs room to lead from one edge to the
  // other.
  constexpr Index kLead = 16;
  const auto widened = [&](Index size, Index taps) {
    return quick_length(size + (is_wiener() ? 2 * (taps - 1) + kLead : taps - 1));
  };
  const Taps& psf = deblur_.psf;
  return {picture_.is_volume ? widened(picture_.depth, psf.depth) : 1, widened(picture_.height, psf.height),
          widened(picture_.width, psf.width), picture_.is_volume};
}

void DeconvolutionRoute::add_preparation() {
  if (is_wiener() && !is_open()) return;
  builder_.begin_round(ImageRound::Kind::once);
  weights_ = builder_.reserve_shared(canvas_);
  const Site seen = cropped(weights_, picture_);
  builder_.add({.rule = PointRule::constant, .constant = 0}, weights_, weights_);
  builder_.add({.rule = PointRule::constant, .constant = 1}, seen, seen);
  if (!is_wiener()) route_->add_filter(mask_.reversed(), weights_, {.to = weights_});
}

void DeconvolutionRoute::add_steps(const Site& from, const Delivery& delivery) {
  if (is_wiener() && !is_open()) {
    route_->add_filter(mask_, from, delivery);
  } else {
    add_copy(builder_, cropped(is_wiener() ? add_wiener(from) : add_richardson_lucy(from), picture_),
             delivery);
  }
}

Site DeconvolutionRoute::add_canvas(const Site& picture, Edge edge) {
  const auto side_of = [&](Index Extent::* axis) {
    return GridSide{Extension::padded, picture_.*axis, canvas_.*axis};
  };
  const Site canvas = builder_.reserve(canvas_);
  add_padded_copy(builder_, picture, canvas,
                  {side_of(&Extent::height), side_of(&Extent::width), side_of(&Extent::depth)}, edge);
  return canvas;
}

Site DeconvolutionRoute::add_richardson_lucy(const Site& from) {
  const Site seen = add_canvas(from, Edge::zero);
  const Site summaries = add_whole_summaries(builder_, seen);
  const Site estimate = builder_.reserve(canvas_);
  builder_.add({.rule = PointRule::brightest, .summaries = summaries}, estimate, estimate);
  route_->begin_iteration(estimate);
  builder_.begin_stage({.repeats = deblur_.options.iterations});
  route_->add_turn(mask_, {.rule = PointRule::ratio, .held = seen, .summaries = summaries});
  route_->add_turn(
      mask_.reversed(),
      {.rule = PointRule::update, .held = estimate, .weights = weights_, .summaries = summaries});
  builder_.begin_stage();
  return estimate;
}

Site DeconvolutionRoute::add_wiener(const Site& from) {
  const Site whole = add_canvas(from, Edge::nearest);
  route_->begin_iteration(whole);
  builder_.begin_stage({.repeats = wiener_steps(deblur_)});
  route_->add_turn(route_->add_mask(gains_of(true)),
                   {.rule = PointRule::extend, .held = whole, .weights = weights_});
  builder_.begin_stage();
  route_->add_filter(mask_, whole, {.to = whole});
  return whole;
}

}  // namespace bandwright::internal
