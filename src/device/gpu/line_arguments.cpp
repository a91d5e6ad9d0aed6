#include "device/gpu/line_arguments.h"

#include <algorithm>

#include "device/gpu/kernel_arguments.h"

namespace bandwright::internal {

LineArguments arguments_for(Precision precision, const TransformLaunch& launch) {
  const LineGeometry& geometry = launch.geometry;
  const auto side_of = [&](const TransformSide& side, Index offset) {
    return LineArguments::Side{.offset = offset,
                               .point_stride = side.point_stride,
                               .index_stride = side.point_stride / geometry.columns,
                               .whole_rows = side.length / geometry.columns,
                               .last_row = side.length % geometry.columns,
                               .weights = side.weights,
                               .conjugated = side.conjugated ? 1 : 0};
  };
  LineArguments arguments{.input = side_of(geometry.input, launch.input_offset),
                          .output = side_of(geometry.output, launch.output_offset),
                          .columns = geometry.columns,
                          .nyquist = geometry.nyquist,
                          .filter = geometry.filter,
                          .scale_bits = bits_of(geometry.scale, precision),
                          .end_line = static_cast<std::uint32_t>(lines_of(geometry))};
  for (const LineAxis& axis : geometry.axes) {
    if (axis.count == 1) continue;
    const std::uint32_t at = arguments.axes++;
    arguments.counts.at(at) = static_cast<std::uint32_t>(axis.count);
    arguments.input.axis_strides.at(at) = axis.input_stride;
    arguments.output.axis_strides.at(at) = axis.output_stride;
    arguments.column_steps.at(at) = axis.column_step;
  }
  return arguments;
}

TandemArguments arguments_for(const TandemPass& pass, const TandemLaunch& launch) {
  TandemArguments arguments{
      .first_counter = static_cast<Index>(launch.counters) / TandemLaunch::kCounterBytes,
      .units = lines_of(launch.links.front().geometry) / pass.links.front().lines()};
  std::ranges::transform(launch.links, arguments.links.begin(), [&](const TransformLaunch& link) {
    return TandemArguments::Link{
        {link.input.first, link.output.first, link.input.imaginary, link.output.imaginary},
        arguments_for(pass.precision, link)};
  });
  return arguments;
}

}  // namespace bandwright::internal
