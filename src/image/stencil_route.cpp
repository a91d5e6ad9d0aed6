#include "image/stencil_route.h"

namespace bandwright::internal {
namespace {

// About where a stencil costs as much as three fused passes, on a CPU and on a GPU.
constexpr Index kMostTaps = 128;

/// For a window with that reach on each side of its pixel.
IndexPlaces add_edges(ScheduleBuilder& builder, const Planes& planes, const StencilPass& pass) {
  const auto along = [&](Index size, Index before, Index window) {
    return builder.add_indices(-before, size + window, [&](Index coordinate) {
      return source_pixel(coordinate, size, builder.problem.edge());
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

}  // namespace

bool is_stencil(const ImageProblem& problem) {
  const auto* gains = std::get_if<Gains>(&problem.operation);
  if (gains == nullptr) return true;
  if (gains->is_analytic()) return false;
  return !gains->kernel ||
         (std::max(gains->kernel->height, gains->kernel->width) <= StencilPass::kLongestSide &&
          std::ssize(gains->kernel->values) <= kMostTaps);
}

void add_stencil(ScheduleBuilder& builder, const Delivery& delivery) {
  const ImageProblem& problem = builder.problem;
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

  Site from = builder.caller_site(Site::Kind::input);
  if (problem.in_place && delivery.to.kind == Site::Kind::output && pass.height * pass.width > 1) {
    const Site copy = builder.reserve(
        {.row_stride = problem.width(), .height = problem.height(), .width = problem.width()});
    add_copy(builder, std::exchange(from, copy), {.to = copy});
  }
  ImageStep step = step_of(builder, pass, from, delivery);
  step.levels.scale = scale;
  step.tables.taps = builder.add_table(taps);
  step.indices = add_edges(builder, from.planes, pass);
  builder.deliver(step, delivery);
}

void add_copy(ScheduleBuilder& builder, const Site& from, const Delivery& delivery) {
  add_copy(builder, from, delivery, add_edges(builder, from.planes, {}));
}

void add_copy(ScheduleBuilder& builder, const Site& from, const Delivery& delivery, IndexPlaces indices) {
  ImageStep step = step_of(builder, {}, from, delivery);
  step.tables.taps = builder.add_table(std::vector{1.0});
  step.indices = indices;
  builder.deliver(step, delivery);
}

}  // namespace bandwright::internal
