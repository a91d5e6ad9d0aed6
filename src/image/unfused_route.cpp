// A filter of one plane or volume at a time: decode, the ordinary FFT, mask, its inverse, encode.
#include "image/spectral_route.h"
#include "image/stencil_route.h"

namespace bandwright::internal {
namespace {

class UnfusedRoute final : public SpectralRoute {
 public:
  UnfusedRoute(ScheduleBuilder& builder, const Sides& sides, Edge edge)
      : SpectralRoute(builder, sides, edge),
        columns_(sides.is_cosine() ? sides.across.length : sides.across.length / 2 + 1),
        pitch_(round_up(columns_, kWidestRun) * (sides.is_cosine() ? 1 : 2)),
        forward_(transform(false)),
        inverse_(transform(true)) {
    builder.expect_reals(sides.down.length * pitch_);
    builder.take_planes_singly();
  }

  PlacedMask add_mask(const Gains& gains, bool keeps_mean) override {
    return place_mask(columns_,
                      {gains, sides(), round_up(columns_, kWidestRun), sides().is_cosine(), keeps_mean});
  }

  void add_filter(const PlacedMask& mask, const Site& from, const Delivery& delivery) override {
    const Site grid = reserve_grid();
    if (from.kind != Site::Kind::work) add_padded_copy(builder(), from, grid, sides(), edge());
    const Site bins = cropped(grid, {1, sides().rows(), columns_});
    builder().add(forward_);
    builder().add(ImageStep{.pass = GainPass{builder().precision(), mask.kind, !sides().is_cosine()},
                            .from = bins,
                            .to = bins,
                            .tables = mask.places});
    builder().add(inverse_);
    if (delivery.to.kind != Site::Kind::work) add_copy(builder(), cropped(grid, extent()), delivery);
  }

 protected:
  /// With no padding, the picture can stay where it is transformed.
  Site reserve_carrier() override { return is_padded() ? SpectralRoute::reserve_carrier() : reserve_grid(); }

 private:
  [[nodiscard]] FftSchedule transform(bool inverse) const {
    const auto& [down, across, deep] = sides();
    const bool is_cosine = sides().is_cosine();
    const FftShape shape{.precision = builder().precision(),
                         .kind = is_cosine ? FftKind::dct2 : FftKind::real,
                         .lengths = {deep.length, down.length, across.length},
                         .axes = deep.length > 1 ? std::vector{0, 1, 2} : std::vector{1, 2}};
    const ArrayLayout reals{Storage::real, {down.length * pitch_, pitch_, 1}};
    const ArrayLayout bins =
        is_cosine ? reals : ArrayLayout{Storage::interleaved, {down.length * pitch_ / 2, pitch_ / 2, 1}};
    // The transform's own work array follows the grid, and stays small beside it.
    Limits limits = builder().limits();
    limits.chunk_points = std::min(limits.chunk_points, count_elements(shape.lengths) / 8);
    FftSchedule schedule =
        schedule_fft({shape, inverse, inverse ? bins : reals, inverse ? reals : bins, true}, limits);
    schedule.work_offset += grid_reals() / 2;
    return schedule;
  }

  [[nodiscard]] Index grid_reals() const { return round_up(sides().rows() * pitch_, 2 * kWidestRun); }

  Site reserve_grid() {
    const auto spare = static_cast<Index>(std::max(forward_.scratch_bytes, inverse_.scratch_bytes));
    builder().reserve({.plane_stride = grid_reals() + spare / bytes_of(builder().precision())}, 1,
                      Site::Kind::work);
    return builder().reserve(
        {.row_stride = pitch_, .height = sides().down.length, .width = sides().across.length},
        sides().deep.length, Site::Kind::work);
  }

  Index columns_;
  Index pitch_;
  FftSchedule forward_;
  FftSchedule inverse_;
};

}  // namespace

std::unique_ptr<SpectralRoute> make_unfused_route(ScheduleBuilder& builder, const Sides& sides, Edge edge) {
  return std::make_unique<UnfusedRoute>(builder, sides, edge);
}

}  // namespace bandwright::internal
