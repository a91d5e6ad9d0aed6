#include "image/spectral_route.h"

#include "fft/splitting.h"
#include "image/mask_tables.h"
#include "image/stencil_route.h"

namespace bandwright::internal {

PlacedMask PlacedMask::reversed() const {
  PlacedMask mask = *this;
  mask.places.stored_sign *= -1;
  return mask;
}

PlacedMask SpectralRoute::place_mask(Index columns, const StoredGains& gains) {
  PlacedMask mask{
      .kind = {.stored = gains.gains.kernel || gains.gains.needs_own_grid(), .keeps_mean = gains.keeps_mean}};
  mask.kind.terms = add_mask_tables(gains.gains, sides_, columns, builder_.precision(),
                                    builder_.schedule().tables, mask.places);
  if (mask.kind.stored) mask.places.stored = builder_.add_stored(gains);
  return mask;
}

void SpectralRoute::begin_iteration(const Site& from) {
  carrier_ = reserve_carrier();
  add_copy(builder_, from, {.to = carrier_});
}

void SpectralRoute::add_turn(const PlacedMask& mask, const Rule& rule) {
  add_filter(mask, carrier_, {.to = carrier_});
  builder_.add(rule, carrier_, carrier_);
}

std::unique_ptr<SpectralRoute> make_route(ScheduleBuilder& builder, const Gains& gains, Edge edge,
                                          const Extent& extent) {
  const Sides sides = choose_sides(gains, edge, extent);
  const auto fits = [&](const GridSide& side) {
    return builder.limits().transforms(builder.precision()).fits_image_line(working_length(side.length));
  };
  const bool is_fused = !extent.is_volume && fits(sides.down) && fits(sides.across);
  return is_fused ? make_fused_route(builder, sides, edge) : make_unfused_route(builder, sides, edge);
}

}  // namespace bandwright::internal
