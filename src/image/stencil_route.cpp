#include "image/stencil_route.h"

namespace bandwright::internal {
namespace {

// About where a stencil costs as much as three fused passes, on a CPU and on a GPU.
constexpr Index kMostTaps = 128;

/// For a window with that reach on each side of its pixel.
IndexPlaces add_edges(ScheduleBuilder& builder, const Planes& planes, const StencilPass& pass) {
  const auto along = [&](Index size, Index before, Index window) {
    return builder.add_indices(-before, size + window, [&](Index coordinate) {
      return source_pixel(coordinate, size, builder.problem().edge());
    });
  };
  return {.rows = along(planes.height, pass.up, pass.height),
          .columns = along(planes.width, pass.left, pass.width)};
}

ImageStep step_of(const ScheduleBuilder& builder, StencilPass pass, const Site& from,
                  const Delivery& delivery) {
  pass.precision = builder.precision();
  pass.input = from.type;
  pass.output = delivery.to.type;
  pass.finish = delivery.finish;
  return {.pass = pass, .from = from};
}

/// Where the delivery is larger than the source, `indices` say what fills it.
void add_copy(ScheduleBuilder& builder, const Site& from, const Delivery& delivery, IndexPlaces indices) {
  ImageStep step = step_of(builder, {}, from, delivery);
  step.tables.taps = builder.add_table(std::vector{1.0});
  step.indices = indices;
  builder.deliver(step, delivery);
}

}  // namespace

bool is_stencil(const ImageProblem& problem) {
  const auto* gains = std::get_if<Gains>(&problem.operation);
  if (gains == nullptr) return std::holds_alternative<Sobel>(problem.operation);
  if (!gains->is_local()) return false;
  return !gains->kernel ||
         (gains->kernel->depth == 1 &&
          std::max(gains->kernel->height, gains->kernel->width) <= StencilPass::kLongestSide &&
          std::ssize(gains->kernel->values) <= kMostTaps);
}

void add_stencil(ScheduleBuilder& builder, Site from, const Delivery& delivery) {
  const ImageProblem& problem = builder.problem();
  StencilPass pass;
  std::vector<double> taps = {1};
  double scale = 1;
  if (const auto* sobel = std::get_if<Sobel>(&problem.operation)) {
    const auto kind =
        sobel->norm == Sobel::Norm::l1 ? StencilPass::Kind::sobel_l1 : StencilPass::Kind::sobel_l2;
    pass = {.kind = kind, .height = 3, .width = 3, .up = 1, .left = 1};
    scale = sobel->scale;
  } else if (const std::optional<Taps>& kernel = std::get<Gains>(problem.operation).kernel) {
    // A convolution meets its taps in reverse.
    pass = {.height = static_cast<int>(kernel->height),
            .width = static_cast<int>(kernel->width),
            .up = static_cast<int>(kernel->height - 1 - kernel->centre_row),
            .left = static_cast<int>(kernel->width - 1 - kernel->centre_column)};
    taps.assign(kernel->values.rbegin(), kernel->values.rend());
  }

  const bool overwrites =
      problem.in_place && from.kind == Site::Kind::input && delivery.to.kind == Site::Kind::output;
  if (overwrites && pass.height * pass.width > 1) from = add_saved_copy(builder, from);
  ImageStep step = step_of(builder, pass, from, delivery);
  step.levels.scale = scale;
  step.tables.taps = builder.add_table(taps);
  step.indices = add_edges(builder, from.planes, pass);
  builder.deliver(step, delivery);
}

void add_copy(ScheduleBuilder& builder, const Site& from, const Delivery& delivery) {
  add_copy(builder, from, delivery, add_edges(builder, from.planes, {}));
}

Site add_saved_copy(ScheduleBuilder& builder, const Site& from) {
  const Site copy = builder.reserve(builder.problem().extent());
  add_copy(builder, from, {.to = copy});
  return copy;
}

IndexPlaces add_padding(ScheduleBuilder& builder, const Sides& sides, Edge edge) {
  const auto along = [&](const GridSide& side) {
    return builder.add_indices(0, side.length, [&](Index point) { return side.source_of(point, edge); });
  };
  return {.rows = along(sides.down), .columns = along(sides.across)};
}

void add_padded_copy(ScheduleBuilder& builder, const Site& from, const Site& to, const Sides& sides,
                     Edge edge) {
  const IndexPlaces indices = add_padding(builder, sides, edge);
  const auto source_of = [&](Index plane) { return sides.deep.source_of(plane, edge); };
  // A volume's planes go in runs whose sources are evenly spaced, or are all zero.
  for (Index first = 0, end = 1; first < sides.deep.length; first = end++) {
    const bool is_zero = source_of(first) < 0;
    const Index step = end < sides.deep.length ? source_of(end) - source_of(first) : 1;
    while (end < sides.deep.length && (source_of(end) < 0) == is_zero &&
           source_of(end) - source_of(end - 1) == step)
      ++end;

    Site source = from;
    Site target = to;
    source.planes.offset += source_of(first) * from.planes.plane_stride;
    source.planes.plane_stride *= step;
    target.planes.offset += first * to.planes.plane_stride;
    target.depth = end - first;
    is_zero ? builder.add({.rule = PointRule::constant}, target, target)
            : add_copy(builder, source, {.to = target}, indices);
  }
}

}  // namespace bandwright::internal
