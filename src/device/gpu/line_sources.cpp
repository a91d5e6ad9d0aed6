#include "device/gpu/line_sources.h"

#include "device/gpu/kernel_arguments.h"
#include "device/gpu/line_layout.h"
#include "device/gpu/source_builder.h"
#include "plan/column_twiddles.h"
#include "plan/roots.h"

namespace bandwright::internal {
namespace {

/// Defines what kernels/column_twiddles.cl needs, and returns its tables after the stages'.
std::vector<std::complex<double>> add_column_twiddles(SourceBuilder& source, const TransformLayout& layout,
                                                      const ColumnTwiddles& columns) {
  std::vector<std::complex<double>> twiddles = stage_twiddles(layout);
  source.define("FINE_COLUMNS", columns.fine_columns).define("FINE_TWIDDLES", twiddles.size());
  twiddles.insert(twiddles.end(), columns.fine.begin(), columns.fine.end());
  source.define("COARSE_TWIDDLES", columns.coarse.empty() ? 0 : twiddles.size());
  twiddles.insert(twiddles.end(), columns.coarse.begin(), columns.coarse.end());
  return twiddles;
}

/// Defines what kernels/lines.cl needs of the pass, and returns its tables.
std::vector<std::complex<double>> add_lines(SourceBuilder& source, const TransformLayout& layout,
                                            const TransformPass& pass) {
  source.define("LOAD_", pass.load).define("STORE_", pass.store).define("FILTERED", pass.filtered);
  return add_column_twiddles(source, layout, make_column_twiddles(pass.points, pass.columns, kWarpLanes));
}

void append_lines(SourceBuilder& source) {
  source.append({"stages.cl", "exchange.cl", "transform.cl", "column_twiddles.cl", "lines.cl"});
}

void define_unit(SourceBuilder& source, const TandemPass::Link& link) {
  const auto of_axes = [&](Index LineAxis::* member) {
    std::vector<Index> values(link.axes.size());
    std::ranges::transform(link.axes, values.begin(), member);
    return values;
  };
  source.define_list("UNIT_COUNTS", of_axes(&LineAxis::count))
      .define_list("UNIT_INPUT_STRIDES", of_axes(&LineAxis::input_stride))
      .define_list("UNIT_OUTPUT_STRIDES", of_axes(&LineAxis::output_stride))
      .define_list("UNIT_COLUMN_STEPS", of_axes(&LineAxis::column_step))
      .define("UNIT_LINES", link.lines())
      .define("LOAD_STRIDE", link.input_stride)
      .define("STORE_STRIDE", link.output_stride);
}

}  // namespace

KernelSource source_of(const ColumnPass& pass, const GpuResources& resources) {
  const TransformLayout layout = lay_out_lines(pass, resources);
  const bool splits = pass.action == ColumnPass::Action::split;
  const Index block_points = Index{pass.points} * pass.columns;
  SourceBuilder source(splits ? "split_columns" : "join_columns", pass.precision, layout);
  auto twiddles = add_column_twiddles(source, layout, make_column_twiddles(pass, kWarpLanes));
  source.define("RATIO_TWIDDLES", twiddles.size());
  const Index step = pass.points / layout.radices.back();
  for (Index points = step; points < 4 * step; points += step) {
    for (Index column = 0; column < pass.columns; ++column)
      twiddles.push_back(root_of_unity(-points * column, block_points));
  }
  return source.define("SPLITS", splits)
      .define("COLUMNS", pass.columns)
      .define("BLOCK_POINTS", block_points)
      .with_twiddles(twiddles, pass.precision)
      .with_files({"arguments.cl", "butterflies.cl", "stages.cl", "exchange.cl", "transform.cl", "folded.cl",
                   "block_range.cl", "column_twiddles.cl", "columns.cl"});
}

KernelSource source_of(const TransformPass& pass, const GpuResources& resources) {
  const TransformLayout layout = lay_out_lines(pass, resources);
  SourceBuilder source("transform_lines", pass.precision, layout);
  source.with_twiddles(add_lines(source, layout, pass), pass.precision)
      .define("LOADS_ONCE", false)
      .define("STORES_FOR_GOOD", false)
      .define("ALL_EXIST", false)
      .append({"butterflies.cl", "line_arguments.cl"});
  append_lines(source);
  return source.with_files({"lone_lines.cl"});
}

KernelSource source_of(const TandemPass& pass, const GpuResources& resources) {
  const std::vector<TransformLayout> layouts = lay_out_lines(pass, resources);
  SourceBuilder source("transform_in_tandem", pass.precision,
                       std::ranges::max(layouts, {}, &TransformLayout::lanes).lanes,
                       std::ranges::max(layouts, {}, &TransformLayout::local_bytes).local_bytes,
                       std::ranges::min(layouts, {}, &TransformLayout::resident_groups).resident_groups);
  source.define("LINKS", layouts.size())
      .define("LAG", pass.lag)
      .define("BITS_OF_ONE", bits_of(1, pass.precision))
      .append({"butterflies.cl", "line_arguments.cl", "tandem_progress.cu"});

  std::vector<std::complex<double>> twiddles;
  std::vector<Index> place_ends;
  Index places = 0;
  for (std::size_t i = 0; i < layouts.size(); ++i) {
    const TandemPass::Link& link = pass.links[i];
    // Work-groups of the first link whose tiles are narrow share what they load.
    const bool loads_once = i > 0 || layouts[i].tile * 2 * bytes_of(pass.precision) >= kRunBytes;
    source.begin_scope(fmt::format("link{}", i))
        .define(layouts[i])
        .define("LINK", i)
        .define("FIRST_PLACE", places)
        .define("FIRST_TWIDDLE", twiddles.size())
        .define("LOADS_ONCE", loads_once)
        .define("STORES_FOR_GOOD", i + 1 == layouts.size())
        .define("ALL_EXIST", link.lines() % layouts[i].tile == 0);
    define_unit(source, link);
    std::ranges::copy(add_lines(source, layouts[i], link.pass), std::back_inserter(twiddles));
    append_lines(source);
    source.append({"tandem_link.cu"}).end_scope();
    places += divide_up(link.lines(), layouts[i].tile);
    place_ends.push_back(places);
  }
  KernelSource whole = source.define_list("PLACE_ENDS", place_ends)
                           .define("ROUND_GROUPS", places)
                           .with_twiddles(twiddles, pass.precision)
                           .with_files({"tandem.cu"});
  whole.round_groups = places;
  return whole;
}

}  // namespace bandwright::internal
