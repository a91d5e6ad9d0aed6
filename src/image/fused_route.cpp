// A filter in three passes: decode and rows; columns, mask and back; rows and encode.
#include "fft/splitting.h"
#include "fft/weights.h"
#include "image/spectral_route.h"
#include "image/stencil_route.h"
#include "plan/factors.h"

namespace bandwright::internal {
namespace {

using Step = PlanePass::Step;

class FusedRoute final : public SpectralRoute {
 public:
  FusedRoute(ScheduleBuilder& builder, const Sides& sides, Edge edge)
      : SpectralRoute(builder, sides, edge),
        spectrum_{.plane_stride = spectrum_reals(sides.down.size, sides.across.length / 2 + 1),
                  .height = sides.down.size,
                  .width = sides.across.length / 2 + 1},
        rows_(plane_step(Step::rows_forward, sides.across)),
        columns_(plane_step(Step::columns, sides.down)) {
    builder.expect_reals(spectrum_.plane_stride);
    if (is_padded()) rows_.indices = columns_.indices = add_padding(builder, sides, edge);
    columns_.levels.scale =
        1 / static_cast<double>((sides.is_cosine() ? 4 : 2) * sides.down.length * sides.across.length);
    if (sides.is_cosine()) {
      columns_.tables.column_turns = add_weights({.length = sides.across.length, .cosine = true});
      columns_.tables.row_turns = add_weights({.length = sides.down.length, .cosine = true});
    }
  }

  PlacedMask add_mask(const Gains& gains, bool keeps_mean) override {
    const Index strip = builder().limits().transforms(builder().precision()).lines_abreast;
    PlacedMask mask = place_mask(spectrum_.width, {gains, sides(), strip, false, keeps_mean});
    for (Index TablePlaces::* table : {&TablePlaces::column_turns, &TablePlaces::row_turns,
                                       &TablePlaces::chirp, &TablePlaces::chirp_filter})
      mask.places.*table = columns_.tables.*table;
    return mask;
  }

  void add_filter(const PlacedMask& mask, const Site& from, const Delivery& delivery) override {
    builder().add(on_pixels(Step::rows_forward, from, {}));
    add_columns(mask);
    builder().deliver(on_pixels(Step::rows_inverse, delivery.to, delivery.finish), delivery);
  }

  void begin_iteration(const Site& from) override {
    can_turn() ? builder().add(on_pixels(Step::rows_forward, from, {}))
               : SpectralRoute::begin_iteration(from);
  }

  void add_turn(const PlacedMask& mask, const Rule& rule) override {
    if (!can_turn()) {
      SpectralRoute::add_turn(mask, rule);
      return;
    }
    add_columns(mask);
    ImageStep step = rule.attached_to(on_spectrum(rows_));
    auto& pass = std::get<PlanePass>(step.pass);
    pass.step = Step::rows_turn;
    pass.type = pixels_of(pass.precision);
    pass.rule = rule.rule;
    builder().add(step);
  }

 private:
  [[nodiscard]] bool can_turn() const {
    return sides().across.extension == Extension::periodic && is_smooth(sides().across.length);
  }

  Index add_weights(const Weights& weights) {
    std::vector<std::complex<double>> table(weights.size());
    compute_weights(weights, table);
    return builder().add_table(table);
  }

  ImageStep plane_step(Step step, const GridSide& side) {
    const Index points = working_length(side.length);
    ImageStep planned{.pass = PlanePass{.precision = builder().precision(),
                                        .step = step,
                                        .extension = side.extension,
                                        .length = static_cast<int>(side.length),
                                        .points = static_cast<int>(points)}};
    if (points != side.length) {
      planned.tables.chirp = add_weights({.length = side.length, .chirp = true});
      planned.tables.chirp_filter =
          add_weights({.kind = Weights::Kind::filter, .length = side.length, .padded = points});
    }
    return planned;
  }

  ImageStep on_spectrum(ImageStep step) {
    step.from = step.to = builder().reserve(spectrum_, 1, Site::Kind::work);
    return step;
  }

  ImageStep on_pixels(Step kind, const Site& pixels, const Finish& finish) {
    ImageStep step = on_spectrum(rows_);
    auto& pass = std::get<PlanePass>(step.pass);
    pass.step = kind;
    pass.type = pixels.type;
    pass.contiguous = pixels.planes.column_stride == 1;
    pass.finish = finish;
    (kind == Step::rows_forward ? step.from : step.to) = pixels;
    return step;
  }

  void add_columns(const PlacedMask& mask) {
    ImageStep step = on_spectrum(columns_);
    std::get<PlanePass>(step.pass).mask = mask.kind;
    step.tables = mask.places;
    builder().add(step);
  }

  Planes spectrum_;
  ImageStep rows_;
  ImageStep columns_;
};

}  // namespace

std::unique_ptr<SpectralRoute> make_fused_route(ScheduleBuilder& builder, const Sides& sides, Edge edge) {
  return std::make_unique<FusedRoute>(builder, sides, edge);
}

}  // namespace bandwright::internal
