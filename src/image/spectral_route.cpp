#include "image/spectral_route.h"

#include "fft/splitting.h"
#include "fft/weights.h"
#include "image/mask_tables.h"
#include "image/stencil_route.h"

namespace bandwright::internal {
namespace {

using Step = PlanePass::Step;

Index add_weights(ScheduleBuilder& builder, const Weights& weights) {
  std::vector<std::complex<double>> table(weights.size());
  compute_weights(weights, table);
  return builder.add_table(table);
}

}  // namespace

SpectralRoute::SpectralRoute(ScheduleBuilder& builder, const Gains& gains)
    : builder_(builder),
      gains_(gains),
      sides_(choose_sides(gains, builder.problem.edge(), builder.problem.height(), builder.problem.width())),
      is_fused_(std::ranges::all_of(std::array{sides_.down, sides_.across}, [&](const Side& side) {
        return builder.limits.transforms(builder.precision()).fits_image_line(working_length(side.length));
      })) {
  const auto& [down, across] = sides_;
  builder.schedule.periods = {down.period(), across.period()};
  Planes planes{.height = down.size, .width = across.length / 2 + 1};
  if (is_fused_) {
    planes.plane_stride = spectrum_reals(planes.height, planes.width);
    builder.cut_into_chunks(planes.plane_stride);
  } else {
    planes.height = down.length;
    if (is_cosine()) planes.width = across.length;
    planes.row_stride = round_up(planes.width, kWidestRun) * (is_cosine() ? 1 : 2);
    builder.cut_into_chunks(1, 1);
  }
  spectrum_ = builder.reserve(planes);
}

void SpectralRoute::add_steps(bool keeps_mean, const Delivery& delivery) {
  is_fused_ ? add_fused(keeps_mean, delivery) : add_unfused(keeps_mean, delivery);
}

IndexPlaces SpectralRoute::add_padding() {
  const auto along = [&](const Side& side) {
    return builder_.add_indices(0, side.length, [&](Index point) {
      return source_pixel(side.coordinate_of(point), side.size, builder_.problem.edge());
    });
  };
  return {.rows = along(sides_.down), .columns = along(sides_.across)};
}

MaskKind SpectralRoute::add_mask(bool keeps_mean, TablePlaces& places) {
  ImageSchedule& schedule = builder_.schedule;
  const Index columns = spectrum_.planes.width;
  if (gains_.kernel) {
    const Index strip = is_fused_ ? builder_.limits.transforms(schedule.precision).lines_abreast
                                  : round_up(columns, kWidestRun);
    schedule.kernel_spectrum = {*gains_.kernel, sides_, strip, is_cosine() && !is_fused_, keeps_mean};
  }
  return {.terms = add_mask_tables(gains_, sides_, columns, schedule.precision, schedule.tables, places),
          .stored = gains_.kernel.has_value(),
          .keeps_mean = keeps_mean};
}

ImageStep SpectralRoute::plane_step(Step step, const Side& side) {
  const Index points = working_length(side.length);
  ImageStep planned{.pass = PlanePass{.precision = builder_.precision(),
                                      .step = step,
                                      .extension = side.extension,
                                      .length = static_cast<int>(side.length),
                                      .points = static_cast<int>(points)},
                    .from = spectrum_,
                    .to = spectrum_};
  if (points != side.length) {
    planned.tables.chirp = add_weights(builder_, {.length = side.length, .chirp = true});
    planned.tables.chirp_filter =
        add_weights(builder_, {.kind = Weights::Kind::filter, .length = side.length, .padded = points});
  }
  return planned;
}

void SpectralRoute::add_fused(bool keeps_mean, const Delivery& delivery) {
  const auto& [down, across] = sides_;
  ImageStep rows = plane_step(Step::rows_forward, across);
  ImageStep columns = plane_step(Step::columns, down);
  if (!can_keep_mean()) rows.indices = columns.indices = add_padding();

  std::get<PlanePass>(columns.pass).mask = add_mask(keeps_mean, columns.tables);
  columns.levels.scale = 1 / static_cast<double>((is_cosine() ? 4 : 2) * down.length * across.length);
  if (is_cosine()) {
    columns.tables.column_turns = add_weights(builder_, {.length = across.length, .cosine = true});
    columns.tables.row_turns = add_weights(builder_, {.length = down.length, .cosine = true});
  }

  const auto on_pixels = [&](Step step, const Site& pixels, const Finish& finish) {
    ImageStep planned = rows;
    auto& pass = std::get<PlanePass>(planned.pass);
    pass.step = step;
    pass.type = pixels.type;
    pass.contiguous = pixels.planes.column_stride == 1;
    pass.finish = finish;
    (step == Step::rows_forward ? planned.from : planned.to) = pixels;
    return planned;
  };
  builder_.add(on_pixels(Step::rows_forward, builder_.caller_site(Site::Kind::input), {}));
  builder_.add(columns);
  builder_.deliver(on_pixels(Step::rows_inverse, delivery.to, delivery.finish), delivery);
}

FftSchedule SpectralRoute::transform(bool inverse) {
  const Index pitch = spectrum_.planes.row_stride;
  const FftShape shape{.precision = builder_.precision(),
                       .kind = is_cosine() ? FftKind::dct2 : FftKind::real,
                       .lengths = {sides_.down.length, sides_.across.length},
                       .axes = {0, 1}};
  const ArrayLayout reals{Storage::real, {pitch, 1}};
  const ArrayLayout bins = is_cosine() ? reals : ArrayLayout{Storage::interleaved, {pitch / 2, 1}};
  // The transform's own work array stays small beside the plane.
  Limits limits = builder_.limits;
  limits.chunk_points = std::min(limits.chunk_points, count_elements(shape.lengths) / 8);
  FftSchedule schedule =
      schedule_fft({shape, inverse, inverse ? bins : reals, inverse ? reals : bins, true}, limits);
  schedule.work_offset += builder_.scratch_reals / 2;
  return schedule;
}

void SpectralRoute::add_unfused(bool keeps_mean, const Delivery& delivery) {
  Site padded = spectrum_;
  padded.planes.width = sides_.across.length;
  add_copy(builder_, builder_.caller_site(Site::Kind::input), {.to = padded}, add_padding());

  FftSchedule forward = transform(false);
  FftSchedule inverse = transform(true);
  builder_.reserve(
      {.plane_stride = static_cast<Index>(std::max(forward.scratch_bytes, inverse.scratch_bytes)) /
                       bytes_of(builder_.precision())});
  ImageStep mask{.from = spectrum_, .to = spectrum_};
  mask.pass = GainPass{builder_.precision(), add_mask(keeps_mean, mask.tables), !is_cosine()};
  builder_.add(std::move(forward));
  builder_.add(mask);
  builder_.add(std::move(inverse));

  Site cropped = spectrum_;
  cropped.planes.height = sides_.down.size;
  cropped.planes.width = sides_.across.size;
  add_copy(builder_, cropped, delivery);
}

}  // namespace bandwright::internal
